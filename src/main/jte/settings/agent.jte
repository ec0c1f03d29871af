@import dev.sagan.agents.SignIn
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.settings.ProviderPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param ProviderPage page
@param String refusal = null
!{var form = page.form(); var enabled = page.isEnabled(); var chosen = page.chosen();}
@template.settings.frame(frame = frame, tab = SettingsTab.AGENT, content = @`
  <p>
    One program is enough. An agent works in a sandbox, on a private clone of the project. It never sees your credential, and reaches only
    its model and the hosts that the project allows.
  </p>
  @for(var row : page.rows())
    !{var href = ProviderPage.href(row.provider()); var label = row.provider().label();}
    <div class="panel row">
      <p>
        @if(row.settings() == null)
          @template.part.state(State.notice(Icon.ABSENT, label + ": Not set up"))
        @elseif(row.problem() == null)
          @template.part.state(State.notice(Icon.OK, label + ": Ready"))
          !{var credential = row.settings().signIn().kind().words();}
          <small class="indented">Version ${row.settings().version()}${row.isDefault() ? ", the default" : ""}, on ${credential}</small>
        @else
          @template.part.state(State.notice(Icon.WARN, label + ": Cannot run"))<small class="indented">${row.problem()}</small>
        @endif
        @if(row.settings() != null && row.settings().signIn().loginFile() != null)
          <small class="indented">
            ${SignIn.LOGIN_CAUTION}
            @if(row.loginExpiry() != null)It lasts until ${Formats.utc(row.loginExpiry())}.@endif
          </small>
        @endif
      </p>
      @if(row.provider() != chosen)<a class="btn" href="${href}">${row.settings() == null ? "Set up" : "Edit"} ${label}</a>@endif
    </div>
  @endfor
  <form class="form" method="post" action="${ProviderPage.href(chosen)}">
    <h2>${chosen.label()}</h2>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Program", name = "program", value = form.program(), required = true,
        hint = "The full path of " + chosen.command() + " on the server. Sagan does not look for it.")
    <div class="control">
      <label for="field-kind">Credential</label>
      <select class="field" id="field-kind" name="kind">
        @for(var kind : SignIn.Kind.values())
          <option value="${kind.name()}" selected="${form.kind() == kind}">${Formats.words(kind.words())}</option>
        @endfor
      </select>
    </div>
    <div data-credential="API_KEY">
      @template.part.input(label = "API key", name = "key", type = "password", autocomplete = "new-password",
          hint = page.secretHint(SignIn.Kind.API_KEY))
    </div>
    <div data-credential="SUBSCRIPTION_TOKEN">
      @template.part.input(label = "Token", name = "token", type = "password", autocomplete = "new-password",
          hint = page.hints().howToGetToken() + " " + page.secretHint(SignIn.Kind.SUBSCRIPTION_TOKEN))
    </div>
    <div data-credential="EXISTING_LOGIN">
      @template.part.input(label = "Login", name = "login", value = form.login(),
          hint = "The full path of " + page.hints().loginFileName() + " on the server, or of its folder. " + SignIn.LOGIN_CAUTION)
    </div>
    <div class="pair">
      @template.part.input(label = "Base URL", name = "baseUrl", value = form.baseUrl(), hint = page.hints().baseUrl())
      @template.part.input(label = "Model", name = "model", value = form.model(), hint = "If empty, the program chooses.")
    </div>
    @template.part.textArea(label = "Addresses for roles", name = "roleUrls", value = form.roleUrls(), rows = 2, code = true,
        hint = "Further base URLs that a project's role file may name, one to a line. Your credential is sent to them.")
    <div class="buttons">
      <button class="btn solid">${enabled ? "Save" : "Enable"}</button>
      @if(enabled)
        @if(!page.isDefault())
          <button class="btn" formaction="${ProviderPage.href(chosen)}/default" formnovalidate>Make the default</button>
        @endif
        <button class="btn" formaction="${ProviderPage.href(chosen)}/disable" formnovalidate>Disable and forget the key</button>
      @endif
    </div>
  </form>
`)
