@import dev.sagan.web.experiment.IdeaEditPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param IdeaEditPage page
@param String refusal = null
!{var experiment = page.experiment();}
@template.layout.app(frame = frame, title = "Edit #" + experiment.number(), area = Area.PIPELINE, content = @`
  <header class="topbar">@template.part.crumbs("#" + experiment.number(), experiment.href(), "Edit")</header>
  <form class="page narrow form" method="post" action="${experiment.href()}/edit">
    <header>
      <h1>Edit the idea</h1>
      <p class="meta">This changes no plan. One that an agent wrote for the old idea is marked as stale.</p>
    </header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Title", name = "title", value = page.form().title(), required = true)
    @template.part.textArea(label = "Details", name = "body", value = page.form().body(), rows = 9, hint = "Markdown works.")
    @template.knowledge.choice(page.beliefs(), page.form().belief())
    @template.part.depthChoice(page.form().depth(), "As the project has it")
    <div class="buttons"><button class="btn solid">Save</button><a class="btn quiet" href="${experiment.href()}">Go back</a></div>
  </form>
`)
