@import dev.sagan.web.page.Frame
@import dev.sagan.web.settings.AgentRunSettingsPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param AgentRunSettingsPage page
@param String refusal = null
@template.settings.frame(frame = frame, tab = SettingsTab.RUNS, content = @`
  <form class="form" method="post" action="/settings/runs">
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Agent runs at once", name = "limit", value = page.limit(), type = "number", required = true,
        hint = "The rest wait for a place, as they do while memory is short. A lower limit stops no run.")
    <div class="buttons"><button class="btn solid">Save</button></div>
  </form>
  <section class="form" id="halt">
    <h2>Halt</h2>
    <p class="muted">Running agents stop with their work kept, and none starts until you lift the halt. Jobs go on.</p>
    <div class="buttons">
      @if(frame.agents().haltedAt() == null)
        @template.agent.button(frame, "halt", "Halt all agents")
      @else
        @template.agent.button(frame, "unhalt", "Lift the halt")
      @endif
    </div>
  </section>
  @if(!page.keptClones().isEmpty())
    <section class="form" id="clones">
      <h2>Work that is not saved</h2>
      <p class="muted">These runs' clones stay on the disk until you save or discard them.</p>
      @for(var run : page.keptClones())
        <p><a href="/agent/${run.id().toString()}">${run.request()}</a> <small>@template.part.time(run.createdAt())</small></p>
      @endfor
    </section>
  @endif
`)
