@import dev.sagan.web.page.Frame
@import dev.sagan.web.people.SignInSettingsPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param SignInSettingsPage page
@param String refusal = null
@template.settings.frame(frame = frame, tab = SettingsTab.SIGN_IN, content = @`
  <form class="form" method="post" action="/settings/sign-in/name">
    @template.part.csrf(frame)
    @template.part.input(label = "Your name", name = "name", value = page.name(), autocomplete = "name", hint = "What your guests see.")
    <div class="buttons"><button class="btn">Save name</button></div>
  </form>
  @template.part.sessions(page.sessions(), frame.csrfToken())
  <form class="form" method="post" action="/settings/sign-in">
    <div>
      <h2>Google, or another OpenID Connect provider: ${page.enabled() ? "on" : "off"}</h2>
      <p class="muted">
        It signs in you, your guests and those you have invited, by an address that it has verified. Make a web client there, with this redirect address:
      </p>
    </div>
    @template.part.copyable("redirect-address", page.redirectUri())
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Issuer", name = "issuer", value = page.provider().issuer(), type = "url", required = true)
    @template.part.input(label = "Client ID", name = "clientId", value = page.provider().clientId(), required = true)
    @template.part.input(label = "Client secret", name = "clientSecret", type = "password", required = true)
    <div class="buttons">
      <button class="btn solid">Save provider</button>
      @if(page.enabled())<button class="btn" formaction="/settings/sign-in/off" formnovalidate>Turn off</button>@endif
    </div>
  </form>
`)
