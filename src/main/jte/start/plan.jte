@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.start.RunPlanPage
@param Frame frame
@param RunPlanPage page
@param String refusal = null
@template.layout.app(frame = frame, title = "Run a plan", area = Area.PIPELINE, content = @`
  <header class="topbar">@template.part.crumbs("Pipeline", "/pipeline", "Run a plan")</header>
  <form class="page editor form" method="post" action="/plans/new">
    <header>
      <h1>Run a plan</h1>
      <p class="meta">Sagan checks the plan and shows its jobs and cost. Once you approve, it runs the repository's current commit.</p>
    </header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    <div class="pair">
      @if(!page.projects().isEmpty())@template.part.projectChoice(page.projects(), page.form().project(), "None: use the folder")@endif
      @template.part.input(label = "Repository folder", name = "folder", value = page.form().folder(),
          hint = "The full path of a git repository on the server.")
    </div>
    @template.part.textArea(label = "Plan", name = "plan", value = page.form().plan(), rows = 20, code = true, required = true)
    <details class="fold">
      <summary>The shortest plan <span class="muted">docs/plans.md has every key</span></summary>
      <pre class="log">${RunPlanPage.SHORTEST_PLAN}</pre>
    </details>
    @template.knowledge.choice(page.beliefs(), page.form().belief())
    <div class="buttons"><button class="btn solid">Check and review</button></div>
  </form>
`)
