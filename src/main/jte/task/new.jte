@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.task.NewTaskPage
@param Frame frame
@param NewTaskPage page
@param String refusal = null
!{var noAgent = page.agentProblem() != null;}
@template.layout.app(frame = frame, title = "New task", area = Area.TASKS, content = @`
  <header class="topbar">@template.part.crumbs("Tasks", "/tasks", "New task")</header>
  <form class="page narrow form" method="post" action="/tasks/new">
    <header>
      <h1>New task</h1>
      <p class="meta">An agent works on a branch of its own. Nothing is merged until you have read it and said so.</p>
    </header>
    @template.part.refusal(refusal)
    @if(noAgent)
      <div class="panel" id="no-agent">
        <p>No agent can run. You can file the task now; to hand it over, first <a href="/settings/agent">set up an agent</a>.</p>
      </div>
    @endif
    @template.part.csrf(frame)
    @template.part.input(label = "Title", name = "title", value = page.form().title(), required = true, hint = "What is to be done.")
    @template.part.textArea(label = "Details", name = "body", value = page.form().body(), rows = 7,
        hint = "What you saw, and how you will know that it is done. Markdown works.")
    <div class="pair">
      @template.part.projectChoice(page.projects(), page.form().project(), "No project yet")
      @template.task.role(page.form().role())
    </div>
    <div class="buttons">
      <button class="btn ${noAgent ? "solid" : ""}">File</button>
      <button class="btn ${noAgent ? "" : "solid"}" name="start" value="PLAN" disabled="${noAgent}">File and plan</button>
      <button class="btn" name="start" value="APPLY" disabled="${noAgent}">File and make the change</button>
    </div>
  </form>
`)
