@import dev.sagan.web.signin.LoginPage
@param LoginPage page
@template.layout.bare(title = "Sign in", content = @`
  <form class="form" method="post" action="/login">
    @template.part.refusal(page.refusal())
    <input type="hidden" name="next" value="${page.next()}">
    @template.part.input(label = "Email address", name = "email", value = page.email(), type = "email", required = true,
        autocomplete = "username")
    @template.part.input(label = "Password", name = "password", type = "password", required = true, autocomplete = "current-password")
    <button class="btn solid">Sign in</button>
  </form>
  @if(page.provider() != null)<a class="btn" href="${page.providerHref()}">Continue with ${page.provider()}</a>@endif
  <p class="muted">
    No password yet, or forgotten it? Run <code class="nowrap">./sagan sign-in</code> on the server for a link that signs you in.
    A guest asks the owner for one.
  </p>
`)
