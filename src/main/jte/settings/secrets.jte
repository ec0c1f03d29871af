@import dev.sagan.web.page.Frame
@import dev.sagan.web.settings.SecretsPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param SecretsPage page
@param String refusal = null
@template.settings.frame(frame = frame, tab = SettingsTab.SECRETS, content = @`
  <p class="muted">
    A job gets a secret as a variable, only if its approved plan lists it under <code>secrets</code> and its project allows it.
  </p>
  @for(var secret : page.secrets())
    <form class="panel form" method="post" action="/settings/secrets/${secret.name()}/projects" aria-label="${secret.name()}">
      @template.part.csrf(frame)
      <p><b><code>${secret.name()}</code></b> <span class="muted">set @template.part.time(secret.updatedAt())</span></p>
      @for(var project : page.projects())
        <label class="tick">
          <input type="checkbox" name="project" value="${project.id().toString()}" checked="${secret.projectIds().contains(project.id())}">
          <span>Allow in ${project.title()}</span>
        </label>
      @endfor
      <div class="buttons">
        @if(!page.projects().isEmpty())<button class="btn">Save projects</button>@endif
        <button class="btn" formaction="/settings/secrets/${secret.name()}/remove" aria-label="Remove ${secret.name()}">Remove</button>
      </div>
    </form>
  @endfor
  <form class="form" method="post" action="/settings/secrets">
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Name", name = "name", value = page.name(), required = true,
      hint = "Such as HF_TOKEN. A name that is in use gets the new value.")
    @template.part.input(label = "Value", name = "value", type = "password", required = true, autocomplete = "new-password",
      hint = "Stored encrypted, and never shown again. For several lines, use: sagan secret set NAME < FILE")
    <div class="buttons"><button class="btn solid">Set secret</button></div>
  </form>
`)
