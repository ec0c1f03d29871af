@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
<li id="item-halt">
  <p class="why">
    @template.part.state(State.notice(Icon.PAUSE, "Halted"))
    <small class="indented">@template.part.time(frame.agents().haltedAt())</small>
  </p>
  <div>
    <h3><a href="/agent">All agents are halted</a></h3>
    <p>No agent works until you lift the halt. Each then goes on where it stopped.</p>
  </div>
  <p class="stake"></p>
  @template.agent.button(frame, "unhalt", "Lift the halt")
</li>
