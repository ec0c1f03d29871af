@import dev.sagan.experiments.Route
@import dev.sagan.web.experiment.Moves
@import dev.sagan.web.experiment.RevisePage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.workflow.OwnerMove
@param Frame frame
@param RevisePage page
@param String refusal = null
!{var experiment = page.experiment(); var title = Moves.label(experiment, OwnerMove.REVISE);}
@template.layout.app(frame = frame, title = title + " #" + experiment.number(), area = Area.PIPELINE, content = @`
  <header class="topbar">@template.part.crumbs("#" + experiment.number(), experiment.href(), title)</header>
  <form class="page editor form" method="post" action="${Moves.href(experiment, OwnerMove.REVISE)}">
    <header>
      <h1>${experiment.title()}</h1>
      <p class="meta">
        The plan is sealed with the repository as it is now, and needs a new approval. To pick up a new commit, change nothing.
      </p>
    </header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    <input type="hidden" name="attempt" value="${experiment.progress().attempt()}">
    @if(experiment.details().projectId() == null)
      @template.part.projectChoice(page.projects(), page.form().project(), "Choose a project")
    @endif
    @template.part.textArea(label = "Plan", name = "plan", value = page.form().plan(), rows = 22, code = true, required = true)
    <fieldset class="control">
      <legend>Code</legend>
      <label class="tick">
        <input type="radio" name="route" value="LIGHT" checked="${page.form().route() == Route.LIGHT}">
        <span>Run the repository's current commit<small>Your own code, in no sandbox. No model is needed.</small></span>
      </label>
      <label class="tick">
        <input type="radio" name="route" value="AGENT" checked="${page.form().route() == Route.AGENT}">
        <span>Let an agent write the code<small>It starts once you approve, and its code runs in a sandbox.</small></span>
      </label>
    </fieldset>
    <div class="buttons">
      <button class="btn solid">Check and review</button>
      <a class="btn quiet" href="${experiment.href()}">Go back</a>
    </div>
  </form>
`)
