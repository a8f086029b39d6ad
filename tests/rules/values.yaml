# What each contract in contracts/values.ncl accepts and refuses.
Port: {good: [1, 65535], bad: [0, 65536, 80.5, "80"]}
Count: {good: [0, 2147483647], bad: [-1, 1.5, 2147483648]}
PositiveCount: {good: [1], bad: [0, 1.5]}
WholeSeconds: {good: [1], bad: [0, 0.5, 10s]}
Seconds: {good: [0.5, 30], bad: [0, -1]}
Amount: {good: [0.5, 32], bad: [0, "32"]}
NonBlank: {good: [a, "two\nlines", की, " e\u0301\r\n", "🇮🇳"], bad: ["", " \n"]}
Name: {good: [a, a b], bad: ["", " ", "a\nb", "a\n"]}
Path: {good: [/, ~/a b, ./data, é], bad: ["", " ", "a\0", "a\r\nb"]}
FilePath: {good: [/a/b.pem, ~/.token, t], bad: ["", /a/, /a/.., "~"]}
ProgramPath: {good: [/opt/my app/run, gitea, ~/bin/a%b], bad: [-x, "@x", a"b, a\b, /opt/]}
MountPath: {good: [/data, /var/lib/.app/], bad: [/, data, /a/../b, /a//b, "/a:b"]}
UrlPath: {good: [/, "/health?full=1"], bad: ["", health, /a b]}
Address:
  good: [localhost, 0.0.0.0, 255.255.255.255, "::", "::1", "fe80::1:2", "1:2:3:4:5:6:7:8", "1::"]
  bad: ["", 256.0.0.1, 1.2.3, 01.2.3.4, acme.dev, "127.0.0.1:80", "1::2::3", "1:2:3:4:5:6:7::8", "[::1]"]
Url:
  good: ["https://git.acme.dev", "http://[::1]:8080/a?b#c", "https://user@10.0.0.1/"]
  bad: [git.acme.dev, "ftp://a", "https://", "https://a:0", "https://a:65536", "https://a b", "https://a/\n"]
Endpoint:
  good: [registry, "registry.acme.dev:5000/team", "postgres://db.acme.dev/shop", 10.0.0.1]
  bad: ["", not a host, "https//a", "a:port", 10.0.0.300, a_b.dev, -a.dev]
HostName: {good: [acme.dev, "*.acme.dev", git], bad: [10.0.0.1, Acme.dev, "https://a.dev", "a.dev:80", a..dev, "*"]}
Image:
  good:
  - nginx
  - localhost:5000/a/b_c:V1.2-x
  - a.dev/b:1@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
  bad: ["", Nginx, a.dev/B, "a:", "a:1:2", a b, "https://a.dev/b", "a@sha256:12", "a:1+2"]
DnsLabel: {good: [a, 3d-print], bad: ["", a_b, A, a.b, -a, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}
ServiceName: {good: [a-1], bad: [3d, a_b, "a\n"]}
ObjectName: {good: [a.b-c], bad: [a..b, A, a/b]}
ServiceKey: {good: [my_app, my-app], bad: [../a, App, 3d, a_, a.b]}
VariableName: {good: [A_1, _a, discovery.type], bad: ["", 1A, A B, A=B]}
Cpu: {good: [500m, "0.5", ".25", "2", "0"], bad: [2, "", "-1", 0.5m, "0.0001", 1Gi, 500M]}
Memory: {good: [512Mi, 1.5Gi, 1G, 128k, "1048576", "129e6", 1Ti], bad: [512m, 512MB, 1gi, 1K, -1Gi, "", 9999999Pi]}
StorageSize: {good: [10Gi, 0.5Gi], bad: ["0", 0Gi, 0.0Ti, 10GB]}
Date: {good: ["2027-03-01", "2028-02-29", "2000-02-29"], bad: ["2027-02-29", "2100-02-29", "2027-04-31", "2027-13-01", "2027-3-1", soon]}
CpuLimit: {good: [500m, none], bad: [None, 1.5m]}
MemoryLimit: {good: [1Gi, none], bad: [512MB, ""]}
AbsolutePath: {good: [/, /app], bad: [app, ~/app]}
PortName: {good: [http, 9p, grpc-web], bad: ["80", HTTP, a--b, a_b, prometheus-metrics]}
PortChoice: {good: [80, http], bad: [0, "80", true]}
VolumeName: {good: [data, db_data], bad: [Data, _a, a.b]}
ResourceName: {good: [db_data, a.B], bad: [-a, a/b]}
Host: {good: [api.acme.dev, "*.acme.dev", 10.0.0.1, "::1"], bad: ["https://a.dev", "a.dev:443", 10.0.0.0/8]}
Cidr: {good: [10.0.0.0/8, 169.254.20.10, "fd00::/64"], bad: [10.0.0.0/33, a.dev, "::/129"]}
SecretKey: {good: [KEY, web/signing-key], bad: ["${secret:KEY}", Web/key, a/b/c]}
Base64: {good: ["", AAAA, AA==], bad: [A, "A A="]}
FileMode: {good: ["0444", "755", "0o400"], bad: ["888", "4755", rw]}
Capability: {good: [NET_BIND_SERVICE], bad: [CAP_CHOWN, chown, ALL]}
Schedule: {good: ["0 3 * * *", "@daily", "*/5 * * jan mon-fri"], bad: ["0 3 * *", "TZ=UTC 0 3 * * *", "0 0 3 * * *"]}
RoutePath: {good: [/, /api, /.well-known/a/], bad: [api, /a//b, /a/../b, "/a*", "/a?b"]}
GatewayName: {good: [public, infra/public], bad: [a/b/c, Public]}
HeaderName: {good: [X-Probe], bad: ["a b", "a:"]}
LabelKey: {good: [app, acme.dev/Team], bad: [a/b/c, -a]}
LabelValue: {good: ["", v1.2_a], bad: [a b, a/b]}
