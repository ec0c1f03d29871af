@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.settings.ProviderPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param ProviderPage page
@param String refusal = null
!{var form = page.form(); var enabled = page.enabled() != null;}
@template.settings.frame(frame = frame, tab = SettingsTab.AGENT, content = @`
  <div class="panel row">
    <p>
      @if(page.problem() == null)
        @template.part.state(State.notice(Icon.OK, "Ready"))<small class="indented">Version ${page.enabled().version()}</small>
      @else
        @template.part.state(enabled ? State.notice(Icon.WARN, "Cannot run") : State.notice(Icon.ABSENT, "Not set up"))
        <small class="indented">${page.problem()}</small>
      @endif
    </p>
    @if(enabled)
      <form class="inline" method="post" action="/settings/agent/disable">
        @template.part.csrf(frame)<button class="btn">Disable and forget the key</button>
      </form>
    @endif
  </div>
  <p>
    The agent works in a sandbox, on a private clone of the project.
    It never sees this key, and reaches only its model and the hosts that the project allows.
  </p>
  <form class="form" method="post" action="/settings/agent">
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Program", name = "program", value = form.program(), required = true,
        hint = "The full path of claude on the server. Sagan does not look for it, or use its login.")
    @template.part.input(label = "API key", name = "key", type = "password", required = !enabled, autocomplete = "new-password",
        hint = enabled ? "A key is stored. Leave this empty to keep it." : "Stored encrypted, and never shown again.")
    <div class="pair">
      @template.part.input(label = "Base URL", name = "baseUrl", value = form.baseUrl(), hint = "If empty, Anthropic's API.")
      @template.part.input(label = "Model", name = "model", value = form.model(), hint = "If empty, the program chooses.")
    </div>
    <div class="buttons"><button class="btn solid">${enabled ? "Save" : "Enable"}</button></div>
  </form>
`)
