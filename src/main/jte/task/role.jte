@param String role
@template.part.input(label = "Role (optional)", name = "role", value = role, hint = "One of the project's own, from .sagan/roles.")
