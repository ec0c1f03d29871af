@import dev.sagan.experiments.MachineTerms
@import dev.sagan.platform.Amounts
@import dev.sagan.platform.Texts
@import dev.sagan.web.experiment.Approval
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import java.time.Duration
@param Approval approval
!{var plan = approval.plan(); var uncommitted = approval.seal().uncommittedChanges();}
@if(plan.budget().maxUsd() != null)
  <div class="ruled" id="budget">
    <p class="line"><span>Stopped at, agents included</span><b>${Amounts.dollars(plan.budget().maxUsd())}</b></p>
  </div>
@elseif(approval.price().isUnlimited())
  <div class="ruled" id="budget">
    @template.part.state(State.notice(Icon.WARN, "No limit on what agents spend in all"))
    <small class="indented">Only each run has limits. Once you have approved, set one under Spent.</small>
  </div>
@endif
@for(var caution : approval.machines().cautions())
  <p class="ruled">@template.part.state(State.plain(Icon.WARN, caution))</p>
@endfor
@if(!uncommitted.isEmpty())
  <div class="ruled" id="uncommitted">
    @template.part.state(State.notice(Icon.WARN, Texts.count(uncommitted.size(), "uncommitted change") + " will not run"))
    <small class="indented"><code>${Texts.cut(String.join(", ", uncommitted), 200)}</code></small>
    <small class="indented">Commit first, then Revise, to run it all.</small>
  </div>
@endif
@if(approval.seal().stale())
  <div class="ruled" id="stale">
    @template.part.state(State.notice(Icon.WARN, "This plan is stale"))
    <small class="indented">The idea has changed since the planner read it. Ask for changes to bring it up to date.</small>
  </div>
@endif
@if(!approval.cautions().isEmpty())
  <div class="ruled" id="cautions">@template.part.cautions("The critics did not all pass this", approval.cautions())</div>
@elseif(approval.wasCritiqued())
  <p class="ruled" id="critiqued"><a href="#review-plan">@template.part.state(State.plain(Icon.OK, "Passed by its critics"))</a></p>
@elseif(approval.isAgentsCode())
  <p class="ruled" id="critiqued">@template.part.state(State.plain(Icon.ABSENT, "No critic has read this plan"))</p>
@endif
@if(plan.repeats() != null)
  <div class="ruled" id="repeats">
    <a href="/e/${plan.repeats().experiment()}">@template.part.state(State.plain(Icon.RUN, "Repeats #" + plan.repeats().experiment()))</a>
    <small class="indented">The same plan, commit and inputs, at today's prices. The first result stays, and the two are never pooled.</small>
  </div>
@endif
@if(approval.seal().followsARun() && plan.launchesJobs())
  <div class="ruled" id="again">
    @template.part.state(State.notice(Icon.WARN, "Every job runs again"))
    <small class="indented">Results under different approvals are never pooled.</small>
  </div>
@endif
@if(plan.launchesJobs() || plan.setupCommand() != null || plan.checkCommand() != null)
  <ul class="ruled commands">
    @if(plan.setupCommand() != null)<li><p><b>Setup</b></p><pre>${plan.setupCommand()}</pre></li>@endif
    @if(approval.isAgentsCode() && plan.checkCommand() != null)<li><p><b>Check</b></p><pre>${plan.checkCommand()}</pre></li>@endif
    @for(var group : plan.jobGroups())
      !{var job = group.first();}
      <li>
        <p class="line">
          <span><b>${job.name()}</b>@if(group.count() > 1) × ${group.count()}@endif on ${job.backend()}</span>
          <span class="muted">Deadline ${Texts.duration(Duration.ofSeconds(job.deadlineSeconds()))}</span>
        </p>
        <pre>${job.command()}</pre>
        @for(var line : MachineTerms.of(job))<small>${line}</small>@endfor
        @for(var variable : group.values().entrySet())
          <small><code>${variable.getKey()}: ${String.join(", ", variable.getValue())}</code></small>
        @endfor
        @if(!job.env().isEmpty())<small>With <code>${Formats.assignments(job.env())}</code></small>@endif
        @if(!job.outputs().isEmpty())<small>Keeps only <code>${String.join(", ", job.outputs())}</code></small>@endif
        @if(!job.needs().isEmpty())<small>After ${String.join(", ", job.needs())}</small>@endif
        @if(plan.gateOf(job.name()).isPresent())
          <p>@template.part.state(State.plain(Icon.PAUSE, plan.gateOf(job.name()).get().terms()))</p>
        @endif
      </li>
    @endfor
  </ul>
@endif
<div class="ruled">
  <p class="line">
    <span>${approval.isAgentsCode() ? "Starts from commit" : "Commit"}</span>
    <code title="${plan.baseCommit()}">${Texts.shortHash(plan.baseCommit())}</code>
  </p>
  @for(var input : plan.inputs().entrySet())
    <p class="line">
      !{var commit = input.getValue().commit();}
      <span>
        Input <code>${input.getKey()}</code>
        <small>Pinned when proposed, ${commit == null ? "" : "at commit " + Texts.shortHash(commit) + ", "}${Formats.size(input.getValue().bytes())}</small>
      </span>
      <code title="${input.getValue().sha256()}">${Texts.shortHash(input.getValue().sha256())}</code>
    </p>
  @endfor
  @if(plan.runsAgentsCode())
    <small>
      @if(approval.isSurvey())An agent reads and reports, in a sandbox.
      @else An agent ${approval.isAgentsCode() ? "writes" : "wrote"} the code, which on this machine runs in a sandbox.@endif
    </small>
    @if(!plan.readOnlyFolders().isEmpty())<small>It may read <code>${String.join(", ", plan.readOnlyFolders())}</code>.</small>@endif
    @if(!plan.allowedHosts().isEmpty())<small>It may reach <code>${String.join(", ", plan.allowedHosts())}</code>.</small>@endif
  @else
    !{var elsewhere = approval.machines().leavesThisMachine() ? ", or its login's on another machine" : "";}
    <small>This is your own code. It runs with the server's rights${elsewhere}, in no sandbox.</small>
  @endif
</div>
@if(!approval.warnings().isEmpty())
  <div class="ruled" id="warnings">
    @template.part.state(State.plain(Icon.WARN, Texts.count(approval.warnings().size(), "warning")))
    @for(var warning : approval.warnings())
      <small class="indented">Line ${warning.line()}: @template.part.message(warning.message())</small>
    @endfor
  </div>
@endif
