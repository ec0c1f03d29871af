@import dev.sagan.agents.RunWait
@import dev.sagan.web.agent.AgentRunPage
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@param Frame frame
@param AgentRunPage page
!{var run = page.run(); var failure = run.failure(); var wait = run.waiting();}
@if(failure != null)
  <div class="refusal" id="error">
    @template.part.icon(Icon.WARN)
    <div class="failure">
      <p><b>${failure.kind().label()}.</b> ${failure.cause()}</p>
      <p><b>Fix.</b> ${failure.fix()}</p>
      @if(failure.evidence() != null)<pre class="log" tabindex="0">${failure.evidence()}</pre>@endif
    </div>
  </div>
@endif
@if(wait != null)
  <p id="waiting">Waits ${wait.words()}@if(wait.until() != null), until @template.part.time(wait.until(), "moment")@endif</p>
@endif
@if(run.status().isWorking() || page.retryable())
  <div class="buttons" id="moves">
    @if(wait != null && wait.reason() == RunWait.Reason.BACK_OFF)
      @template.agent.button(frame, "waits/" + run.provider().code() + "/end", "Try now")
    @endif
    @if(page.retryable())
      @template.agent.button(frame, run.id() + "/retry", "Retry")
    @else
      @template.agent.button(frame, run.id() + "/cancel", "Cancel this run")
    @endif
  </div>
@endif
@if(run.cloneKept())
  <section class="form" id="kept">
    <p>This run's work is only in its clone. Discarding the clone deletes that work for good.</p>
    <div class="buttons">
      @template.agent.button(frame, run.id() + "/clone/save", "Save it again")
      @template.agent.button(frame, run.id() + "/clone/discard", "Discard the clone")
    </div>
  </section>
@endif
