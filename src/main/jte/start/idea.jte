@import dev.sagan.experiments.Details
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.start.IdeaPage
@param Frame frame
@param IdeaPage page
@param String refusal = null
@template.layout.app(frame = frame, title = "New idea", area = Area.PIPELINE, content = @`
  <header class="topbar">@template.part.crumbs("Pipeline", "/pipeline", "New idea")</header>
  <div class="page split filing">
    <form class="form" id="new-idea" method="post" action="/ideas/new">
      <header>
        <h1>New idea</h1>
        <p class="meta">Start it, and an agent asks you questions and writes a plan. No job runs until you approve the plan.</p>
      </header>
      @template.part.refusal(refusal)
      @if(page.agentProblem() != null)
        <div class="panel" id="no-agent">
          <p>No agent can run. You can file the idea now; to start it, first <a href="/settings/agent">set up an agent</a>.</p>
        </div>
      @endif
      @template.part.csrf(frame)
      @template.part.input(label = "Title", name = "title", value = page.form().title(), required = true,
          hint = "The question that you want answered.")
      @template.part.textArea(label = "Details", name = "body", value = page.form().body(), rows = 9,
          hint = "What you expect, and why it matters. Markdown works.")
      @template.part.projectChoice(page.projects(), page.form().project(), "No project yet")
      @template.knowledge.choice(page.beliefs(), page.form().belief())
      <div class="control">
        <label for="field-kind">Kind</label>
        <select class="field" id="field-kind" name="kind">
          <option value="EXPERIMENT">Experiment: jobs, verdicts and a result</option>
          <option value="INFRA" selected="${page.form().kind() == Details.Kind.INFRA}">Infra: a reviewed change to the code</option>
          <option value="SURVEY" selected="${page.form().kind() == Details.Kind.SURVEY}">Survey: an agent's report</option>
        </select>
      </div>
      <div class="buttons">
        <button class="btn ${page.agentProblem() == null ? "" : "solid"}">File</button>
        <button class="btn ${page.agentProblem() == null ? "solid" : ""}" name="start" value="true"
                disabled="${page.agentProblem() != null}">File and start</button>
      </div>
    </form>
    <div id="like-this" aria-live="polite" hx-post="/search/similar" hx-include="#new-idea" hx-params="_csrf,title,body" hx-sync="this:replace"
         hx-trigger="load, input from:#field-title delay:400ms, input from:#field-body delay:800ms"></div>
  </div>
`)
