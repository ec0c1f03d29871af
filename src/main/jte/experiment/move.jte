@import dev.sagan.web.experiment.MovePage
@import dev.sagan.web.experiment.Moves
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.workflow.OwnerMove
@param Frame frame
@param MovePage page
@param String refusal = null
!{var experiment = page.experiment(); var planner = page.move() == OwnerMove.DISPATCH_PLANNER;}
@template.layout.app(frame = frame, title = page.title(), area = Area.PIPELINE, content = @`
  <header class="topbar">@template.part.crumbs("#" + experiment.number(), experiment.href(), Moves.label(experiment, page.move()))</header>
  <form class="page narrow form" method="post" action="${Moves.href(experiment, page.move())}">
    <header><h1>${page.title()}</h1><p class="meta">${experiment.title()}</p></header>
    @template.part.refusal(refusal)
    @if(page.agentProblem() != null)
      <div class="panel" id="no-agent">
        <p>This needs an agent, and none can run. First <a href="/settings/agent">set one up</a> in Settings.</p>
      </div>
    @endif
    <p>${page.consequence()}</p>
    @template.part.csrf(frame)
    <input type="hidden" name="attempt" value="${experiment.progress().attempt()}">
    @if(page.needsProject())@template.part.projectChoice(page.projects(), page.form().project(), "Choose a project")@endif
    @if(page.agentProblem() == null || !page.form().note().isEmpty())
      @template.part.textArea(label = planner ? "What the planner should know or change" : "Why (optional)", name = "note",
          value = page.form().note(), rows = planner ? 6 : 3)
    @endif
    <div class="buttons thumb">
      <button class="btn solid" disabled="${page.agentProblem() != null}">${page.button()}</button>
      <a class="btn quiet" href="${experiment.href()}">Go back</a>
    </div>
  </form>
`)
