@import dev.sagan.access.Accounts
@import dev.sagan.web.page.Frame
@import dev.sagan.web.settings.AccountPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param AccountPage page
@param String refusal = null
@template.settings.frame(frame = frame, tab = SettingsTab.ACCOUNT, content = @`
  <form class="form" method="post" action="/settings">
    <p class="muted">
      @if(page.hasPassword())Saving a password signs you out in every other browser.
      @else There is no password yet. Until you set one, only a link from <code>./sagan sign-in</code> signs you in.@endif
    </p>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Email address", name = "email", value = page.email(), type = "email", required = true,
        autocomplete = "username", hint = "Only for signing in. Sagan sends no mail.")
    @template.part.input(label = page.hasPassword() ? "New password" : "Password", name = "password", type = "password", required = true,
        autocomplete = "new-password", hint = "At least " + Accounts.SHORTEST_PASSWORD + " characters.")
    <div class="buttons"><button class="btn solid">Save</button></div>
  </form>
`)
