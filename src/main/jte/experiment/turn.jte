@import dev.sagan.experiments.Status
@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.experiment.Moves
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.workflow.OwnerMove
@param Frame frame
@param ExperimentPage page
!{var experiment = page.experiment(); var blocker = experiment.progress().blocker(); var results = page.work().results();}
@if(blocker != null)
  <section class="panel turn" id="blocker">
    <h2>@template.part.state(State.yourTurn(Icon.BLOCK, page.may(OwnerMove.RETRY) ? "Your turn: unblock" : "Your turn: revise"))</h2>
    <dl class="facts"><dt>Cause</dt><dd class="lines">${blocker.cause()}</dd><dt>Fix</dt><dd>${blocker.fix()}</dd></dl>
    @if(blocker.evidence() != null && !blocker.evidence().isBlank())
      <pre class="log short" tabindex="0" aria-label="Evidence" data-follow>${blocker.evidence()}</pre>
    @endif
    <div class="buttons">
      @if(page.may(OwnerMove.RETRY) && page.work().spend().isSpent())
        <a class="btn primary" href="${experiment.href()}/budget">Raise the limit</a>
      @elseif(page.may(OwnerMove.RETRY))
        @template.experiment.moveButton(frame, experiment, OwnerMove.RETRY, "primary")
      @elseif(page.may(OwnerMove.REVISE))
        <a class="btn primary" href="${Moves.href(experiment, OwnerMove.REVISE)}">Edit the plan</a>
      @endif
      @if(blocker.agentRunId() != null)<a href="/agent/${blocker.agentRunId().toString()}">Read the transcript</a>@endif
    </div>
  </section>
@elseif(page.awaitsAnswers())
  @template.experiment.questions(frame, page)
@elseif(page.may(OwnerMove.RESUME))
  <section class="panel row" id="on-hold">
    <p><b>On hold</b><small>Nothing runs until you resume it. Finished jobs are not run again.</small></p>
    @template.experiment.moveButton(frame, experiment, OwnerMove.RESUME, "solid")
  </section>
@elseif(experiment.status() == Status.PROPOSED)
  <form class="panel row" id="start" method="post" action="${Moves.href(experiment, OwnerMove.DISPATCH_PLANNER)}">
    @template.part.csrf(frame)
    <input type="hidden" name="attempt" value="${experiment.progress().attempt()}">
    <p><b>This idea has not been started</b><small>An agent will ask you questions, then write a plan for you to approve.</small></p>
    @if(page.project() == null)
      @template.experiment.moveButton(frame, experiment, OwnerMove.DISPATCH_PLANNER, "solid")
    @else
      <button class="btn solid">Start</button>
    @endif
  </form>
@elseif(experiment.status() == Status.AWAITING_CLARIFICATIONS)
  <section class="panel row turn" id="no-questions">
    <p><b>It waits for answers, but holds no questions</b></p>
    @template.experiment.moveButton(frame, experiment, OwnerMove.DISPATCH_PLANNER, "primary")
  </section>
@elseif(page.may(OwnerMove.PROMOTE) && results.isEmpty())
  <form class="panel row turn" id="promote" method="post" action="${Moves.href(experiment, OwnerMove.PROMOTE)}">
    @template.part.csrf(frame)
    <p><b>Was it useful?</b></p>
    <div class="buttons">
      <button class="btn" name="useful" value="false">Not useful</button>
      <button class="btn primary" name="useful" value="true">Accept as useful</button>
    </div>
  </form>
@endif
@for(var result : results)
  !{var reviewing = page.may(OwnerMove.DONE_REVIEWING) && result == results.getFirst();}
  !{var waiting = reviewing || (page.may(OwnerMove.PROMOTE) && result == results.getFirst());}
  <section class="panel row ${waiting ? "turn" : ""}" id="result-${result.id().toString()}">
    <p>
      @if(result.retraction() != null)@template.part.state(State.of(result.status()))<br>@endif
      <b>${result.text().title()}</b><small>${result == results.getFirst() ? "" : "An earlier result. "}${result.text().claim()}</small>
    </p>
    <a class="btn ${waiting ? "primary" : ""}" href="${result.href()}">${reviewing ? "Read draft" : "Read result"}</a>
  </section>
@endfor
