@import dev.sagan.todos.Phase
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Prose
@import dev.sagan.web.page.State
@import dev.sagan.web.task.TaskPage
@import dev.sagan.workflow.TodoMove
@param Frame frame
@param TaskPage page
!{var todo = page.todo(); var phase = todo.phase(); var blocker = todo.progress().blocker(); var latest = page.latest().orElse(null);}
@if(phase.isSagans())
  <form class="panel row" id="at-work" method="post" action="${page.action(TodoMove.STOP)}">
    @template.part.csrf(frame)
    <p>
      <b>${phase.words()}</b>
      @if(latest != null)<small><a href="/agent/${latest.run().id().toString()}">Read the transcript</a></small>@endif
    </p>
    <button class="btn">Stop</button>
  </form>
@elseif(!todo.status().isClosed())
  <form class="panel form ${phase == Phase.IDLE ? "" : "turn"}" id="turn" method="post" action="${page.action(TodoMove.PLAN)}">
    @template.part.csrf(frame)
    @if(phase == Phase.IDLE)
      <h2>Hand it to an agent</h2>
    @else
      <h2>@template.part.state(state = State.yourTurn(blocker == null ? Icon.TURN : Icon.BLOCK, phase.words()))</h2>
    @endif
    @if(blocker != null)
      <dl class="facts"><dt>Cause</dt><dd class="lines">${blocker.cause()}</dd><dt>Fix</dt><dd>${blocker.fix()}</dd></dl>
      @if(blocker.evidence() != null && !blocker.evidence().isBlank())
        <pre class="log short" tabindex="0" aria-label="Evidence" data-follow>${blocker.evidence()}</pre>
      @endif
    @elseif(phase == Phase.AWAITING_ANSWERS && latest.report() != null)
      <div class="prose" id="questions">${Prose.linked(latest.report())}</div>
    @endif
    @if(page.project().isEmpty() && page.projects().size() != 1)
      @template.part.projectChoice(page.projects(), null, "Choose a project")
    @endif
    @template.part.textArea(label = phase == Phase.AWAITING_ANSWERS ? "Your answers" : "What the agent should know or change",
        name = "request", value = page.typed(), rows = 3)
    <div class="buttons ${phase == Phase.AWAITING_ANSWERS ? "thumb" : ""}">
      @if(phase == Phase.AWAITING_ANSWERS)
        <button class="btn primary">Send answers</button>
      @elseif(phase == Phase.PLAN_PENDING)
        <input type="hidden" name="seen" value="${todo.plan().sha256()}">
        <button class="btn primary" formaction="${page.action(TodoMove.APPROVE)}">Approve and start</button>
        <button class="btn">Ask for changes</button>
        <button class="btn" formaction="${page.action(TodoMove.REJECT)}">Reject</button>
      @elseif(phase == Phase.DELIVERED)
        <input type="hidden" name="seen" value="${page.deliveries().getFirst().requireBranch().commit()}">
        <button class="btn primary" formaction="${page.action(TodoMove.ACCEPT)}">Accept</button>
        <button class="btn" formaction="${page.action(TodoMove.APPLY)}">Send back</button>
      @else
        @if(page.may(TodoMove.RETRY))<button class="btn primary" formaction="${page.action(TodoMove.RETRY)}">Retry</button>@endif
        <button class="btn ${phase == Phase.IDLE ? "solid" : ""}">Plan it</button>
        <button class="btn ${phase == Phase.PLAN_APPROVED ? "primary" : ""}" formaction="${page.action(TodoMove.APPLY)}">Make the change</button>
      @endif
    </div>
  </form>
@endif
