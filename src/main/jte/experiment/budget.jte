@import dev.sagan.web.experiment.BudgetPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param BudgetPage page
@param String refusal = null
!{var experiment = page.experiment();}
@template.layout.app(frame = frame, title = "Limit of #" + experiment.number(), area = Area.PIPELINE, content = @`
  <header class="topbar">@template.part.crumbs("#" + experiment.number(), experiment.href(), "Limit")</header>
  <form class="page narrow form" method="post" action="${experiment.href()}/budget">
    <header><h1>${experiment.title()}</h1><p class="meta">${page.budget().standing()}.</p></header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Stop the work at, in dollars", name = "limit", value = page.limit(),
        hint = "It counts what is already spent. If empty, there is no limit.")
    <div class="buttons">
      <button class="btn primary">${page.isStopped() ? "Save and go on" : "Save"}</button>
      <a class="btn quiet" href="${experiment.href()}">Go back</a>
    </div>
  </form>
`)
