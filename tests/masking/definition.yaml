# What the rule and the masker both take for a literal secret. Each case is a value of free data.
# In `secret`, hunter2 or 4711 stands in the one secret. Keys are tried with the value hunter2.
secret_keys: >
  password DB_PASSWORD dbPasswd client-secret auth.token apiKey X-API-KEY PrivateKey DB_PASS dbPass
  SECRET_KEY SECRET_KEY_BASE AWS_SECRET_ACCESS_KEY PGPASSWORD MYSQL_PWD SSHPASS ROOT_PW secretKey
  GITEA__database__PASSWD credentials DB_CREDENTIAL AUTH_SALT JWT_SIGNING_KEY N8N_ENCRYPTION_KEY
  RAILS_MASTER_KEY APP_KEY KEY_PASSPHRASE LICENSE_KEY API_KEYS PASSWORD_2 TOKEN_B64 REDIS_AUTH
  requirepass RABBITMQ_ERLANG_COOKIE PROXY_PASS
other_keys: >
  token_path tls_secret imagePullSecret secretName passwords key tokenizer CACHE_KEY TOKEN_TTL
  PASSWORD_FILE SECRET_KEY_PATH topologyKey AWS_ACCESS_KEY_ID PUBLIC_KEY PARTITION_KEY BYPASS
  compass GIT_ASKPASS proxy_pass basalt MAX_TOKENS max_token existingSecretKey PASSWORD_MIN_LENGTH
  page_token login.forgot_password
  TOKEN_URL checksum/secret nginx.ingress.kubernetes.io/auth-secret ssl-passthrough AUTH authorization

secret:
- {PIN_TOKEN: 4711}
- {password: 4711.5}
- {token: [hunter2]}
- {token: "$${secret:hunter2}"}
- {password: "$hunter2"}
- {password: "/hunter2+Zq9"}
- {password: "a hunter2 की"}
- {name: DB_PASSWORD, value: hunter2}
- ["--db-password=hunter2"]
- ["--db-password=a hunter2;b"]
- ["--password", hunter2, --verbose]
- ["-token", 4711]
- ["--password", "-Xhunter2"]
- ["-Dspring.datasource.password=hunter2"]
- ["--opts=user=me,password=hunter2"]
- [sh, -c, "exec redis-server --requirepass hunter2 --port 1"]
- [sh, -c, "PGPASSWORD='a hunter2' psql"]
- "Server=db;User Id=me;Password=hunter2;Encrypt=true"
- "Driver=x;PWD=hunter2"
- "AccountName=a;AccountKey=hunter2==;Suffix=b"
- "password=hunter2 host=${service:db.host}"
- "me:hunter2@tcp(db:3306)/shop"
- "jdbc:oracle:thin:me/hunter2@db:1521/x"
- "jdbc:postgresql://db/shop?user=me&password=hunter2&ssl=true"
- "https://api.acme.dev/v1?access_token=hunter2"
- "pg://me:hunter2@db/${secret:NAME}?as=a@b"
- "pg://${secret:USER}:hunter2@${service:db.address}"
- "redis://:a/hunter2@host"
- "https://me:a@b/c#?:hunter2@host"
- "https://me:@hunter2@host"
- "https://me:1#hunter2@host"
- "https://me@acme.dev:4711@host"
- "postgres://me:12/hunter2@db"
- "postgres://me:a hunter2@db"
- {endpoint: "me:hunter2@r.acme.dev:5432"}
- {STRIPE_KEY: sk_live_hunter2hunter2}
- [clone, --as, ghp_hunter2hunter2]
- {Authorization: Basic hunter2}
- {name: Authorization, value: Basic hunter2}
- {HEADER: Bearer hunter2hunter2}
- [curl, -H, "Authorization: Bearer hunter2"]
- "-----BEGIN RSA PRIVATE KEY-----\nhunter2\n-----END RSA PRIVATE KEY-----\n"
- "port = 1\r\npassword = hunter2\r\n"
- "db:\n  password: hunter2 # note\n"
- "export API_KEY=\"hunter2\"\n"
- '{"user":"me","password":"hunter2"}'
- "port 1\nrequirepass hunter2\n"
- "<server><password>hunter2</password></server>"
- {apiVersion: v1, kind: Secret, stringData: {dsn: hunter2}}
- {kind: List, items: [{kind: Secret, data: {tls.crt: hunter2}}]}
- {Secret: {stringData: {dsn: hunter2}}}
- {/run/secrets/db_password: {content: hunter2}}

quiet:
- {password: "${secret:db/password}", token: "Bearer ${secret:T}", secret: ""}
- {automountServiceAccountToken: false, secret: {secretName: a}, token: null}
- {ALLOW_EMPTY_PASSWORD: "yes", USE_TOKEN: 1, CORS_CREDENTIALS: "True", BCRYPT_SALT: 12}
- {A_PASS: $(PW), B_PASS: "${PW}", C_PASS: $PW, D_PASS: "{{ .Values.pw }}", E_PASS: "${secrets:X}"}
- {GOOGLE_APPLICATION_CREDENTIALS: /var/run/key.json, PWD: /app, ssh_key: ~/.ssh/id, app_key: a.pem}
- {ENCRYPTION_KEY: "arn:aws:kms:eu-west-1:1:key/a", SSH_KEY: ssh-ed25519 AAAA, PROXY_PASS: "http://a:80"}
- {/run/secrets/key: {secret: web/signing-key}, /etc/passwd: {content: "root:x:0:0::/:/bin/sh"}}
- {secretKey: db-password, remoteRef: {key: prod/db}}
- {STRIPE_KEY: pk_live_0123456789, JOB: task_live_0123456789}
- {kind: ConfigMap, data: {dsn: db}}
- {kind: SealedSecret, spec: {encryptedData: {DB_PASS: AgBy3i4OJSWK+PiTySYZZA9rO43cGDEq}}}
- [--secret=kube-system/tls]
- {kind: Secret, metadata: {name: a}, type: Opaque, stringData: {later: ""}}
- [--password, --verbose, --no-password, db, --password-file, pw, --token, $(T), --token=, --pass]
- ["--password", "${secret:A}", "--token=${secret:T}", "PORT=80", "--token-ttl=1h"]
- [sh, -c, 'PGPASSWORD="$PW" psql; TOKEN=$(cat /t) run --password "$(cat /p)" --token $T']
- "Server=db;Password=;User=me"
- "pg://me:${secret:db/password}@${service:db.address}/a?as=a@b"
- ["pg://me:$(PW)@db", "pg://me:$PW@db", "pg://me:@db/a@b", "pg://me@${service:db.address}/a@b"]
- ["http://${service:db.address}/u@b", "http://${service:db.host}:${service:db.port}/u@b"]
- ["http://host:80/a@b", "ssh://git@host:22/a", "docker://alpine:3@sha256:ab", "http://[::1]/a@b"]
- ["postgres://db:5432/shop?user=me@db", "http://a:80?to=a@b", '{"a":"http://a:80","b":"c@d"}']
- ["git+ssh://git@host:acme/a.git@v1", "user:alice@acme.dev", "jdbc:x://db:1433;user=a@b"]
- {SUPPORT_URL: "mailto:help@acme.dev", endpoint: "https://a.dev:1/u@b", authorization: RBAC}
- ["Password reset", "Enter your password: below", "Password: at least 8 letters", Bearer authentication]
- "token = os.environ['T']\npassword = get_password()\nconnect(a, password=password)\n"
- "password = given or ''\ntoken = await fetch(url)\nsecret = reply.json()['a']\n"
- "secret:\n  name: a\npassword: |\ntoken: {}\n"
- 'echo "Password: "; read "pw"'
- "-----BEGIN CERTIFICATE-----\nabc\n-----END CERTIFICATE-----\n"
