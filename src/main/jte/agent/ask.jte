@import dev.sagan.web.agent.AskPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param AskPage page
@param String refusal = null
!{var about = page.about();}
@template.layout.app(frame = frame, title = "Ask an agent", area = Area.AGENTS, content = @`
  <header class="topbar">@template.part.crumbs("Agent runs", "/agent", "Ask")</header>
  <form class="page narrow form" method="post" action="/agent/ask">
    <header>
      <h1>Ask an agent</h1>
      <p class="meta">It reads the code and answers. It can change nothing.</p>
      @if(about != null)<p class="meta"><span>About <a href="${about.href()}">${about.text()}</a></span></p>@endif
    </header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @if(about != null)
      <input type="hidden" name="kind" value="${about.entity().kind().name()}">
      <input type="hidden" name="id" value="${about.entity().id().toString()}">
    @endif
    @template.part.textArea(label = "Question", name = "question", value = page.form().question(), rows = 5, required = true)
    @if(page.projects().size() != 1)
      @template.part.projectChoice(projects = page.projects(), chosen = page.form().project(),
          none = about == null ? "Choose a project" : "Its own")
    @endif
    @template.task.role(page.form().role())
    <div class="buttons"><button class="btn solid">Ask</button></div>
  </form>
`)
