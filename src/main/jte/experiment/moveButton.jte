@import dev.sagan.experiments.Experiment
@import dev.sagan.web.experiment.Moves
@import dev.sagan.web.page.Frame
@import dev.sagan.workflow.OwnerMove
@param Frame frame
@param Experiment experiment
@param OwnerMove move
@param String look = ""
@param String next = null
@if(Moves.hasButton(experiment, move) && Moves.asksFirst(move))
  <a class="btn ${look}" id="${move.code()}-${experiment.number()}"
     href="${Moves.href(experiment, move)}">${Moves.label(experiment, move)}…</a>
@elseif(Moves.hasButton(experiment, move))
  <form class="inline" id="${move.code()}-${experiment.number()}" method="post" action="${Moves.href(experiment, move)}">
    @template.part.csrf(frame)
    @if(next != null)<input type="hidden" name="next" value="${next}">@endif
    <button class="btn ${look}">${Moves.label(experiment, move)}</button>
  </form>
@endif
