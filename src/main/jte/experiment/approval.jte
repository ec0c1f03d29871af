@import dev.sagan.experiments.Experiment
@import dev.sagan.platform.Texts
@import dev.sagan.web.experiment.Approval
@import dev.sagan.web.experiment.Moves
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.workflow.OwnerMove
@import java.util.List
@param Frame frame
@param Experiment experiment
@param Approval approval
<section class="decision" id="decision" aria-labelledby="decide" tabindex="-1">
  <div class="terms" id="terms">
    <div>
      <h2 id="decide">
        !{var what = approval == null ? "the plan" : "plan v" + approval.seal().planVersion();}
        @template.part.state(State.yourTurn(Icon.TURN, "Your turn: approve " + what))
      </h2>
      <p class="subject"><span class="id">#${experiment.number()}</span> ${experiment.title()}</p>
      @if(approval == null)
        <p class="muted">Your own scripts keep this record. Approving it sets its status, and runs nothing.</p>
      @else
        <p class="price num">${approval.price().estimate()}@if(approval.isAgentsCode()) <small>plus agents</small>@endif</p>
        <p class="line muted">
          <span>${approval.summary()}</span>
          @if(approval.plan().launchesJobs())
            <span>${approval.isAgentsCode() ? "Jobs at worst" : "Worst case"} <b>${approval.worstCase()}</b></span>
          @endif
        </p>
      @endif
    </div>
    @if(approval != null)@template.experiment.terms(approval)@endif
  </div>
  @template.experiment.planChanged(experiment, "seal-changed")
  <div class="actions" id="actions">
    <form class="inline whole" id="approve" method="post" action="${Moves.href(experiment, OwnerMove.APPROVE)}">
      @template.part.csrf(frame)
      @if(approval != null)<input type="hidden" name="seal" value="${approval.seal().hash()}">@endif
      @if(approval != null && approval.machines().leavesDisks())
        <label class="tick caution">
          <input type="checkbox" id="delete-disks" name="deleteDisks" value="true">
          <span>
            Delete each disk once its outputs are verified
            <small>Undeclared files go with it. Otherwise it is ${approval.machines().keptDisks()} until you delete it.</small>
          </span>
        </label>
      @endif
      <button class="btn primary">
        Approve@if(approval != null) for ${approval.price().estimate()}${approval.isAgentsCode() ? " plus agents" : ""}@endif
      </button>
    </form>
    @for(var move : List.of(OwnerMove.DISPATCH_PLANNER, OwnerMove.DEFER, OwnerMove.REJECT))
      @if(move.isOpenTo(experiment))@template.experiment.moveButton(frame, experiment, move)@endif
    @endfor
  </div>
  @if(approval != null)
    <small>
      Seal <code title="${approval.seal().hash()}">${Texts.shortHash(approval.seal().hash())}</code>. Any edit needs a new approval.
    </small>
  @endif
  <a class="btn quiet close" href="#_">Back to the plan</a>
</section>
