@import dev.sagan.web.page.Frame
@import dev.sagan.web.settings.ComputePage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param ComputePage page
@param String refusal = null
@template.settings.frame(frame = frame, tab = SettingsTab.COMPUTE, content = @`
  <form class="form" method="post" action="/settings/compute">
    <p class="muted">The <code>local</code> back end runs jobs on the server's own machine.</p>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Jobs at once", name = "limit", value = page.limit(), type = "number", required = true,
        hint = "Over all experiments. The rest wait for a place. A lower limit stops no running job.")
    <div class="buttons"><button class="btn solid">Save</button></div>
  </form>
`)
