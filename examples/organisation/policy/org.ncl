let { each_container, each_image, require, starts_with, .. } =
  import "provctl/contracts/lib.ncl"
in

{
  our-registry = {
    doc = "Images come from our registry",
    check =
      each_image (fun path image =>
        require (starts_with "registry.acme.dev/" image) path "`%{image}` is not from our registry"
      ),
  },

  has-probe = {
    doc = "Every container of a Deployment says when it is ready",
    check_object = fun object =>
      let in_container = fun path container =>
        require
          (std.array.elem "initContainers" path || std.record.has_field "readinessProbe" container)
          path
          "the container `%{container.name}` has no readiness probe"
      in
      if object.kind == "Deployment" then each_container in_container object else [],
  },
}
