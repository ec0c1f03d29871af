@import dev.sagan.web.agent.AgentRunsPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.State
@param Frame frame
@param AgentRunsPage page
@template.layout.app(frame = frame, title = "Agent runs", area = Area.AGENTS, live = page.rows().live(), content = @`
  <header class="topbar"><h1>Agent runs</h1></header>
  <div class="page">
    @if(page.rows().items().isEmpty())
      <div class="empty" id="empty">
        <h2>No agent runs yet</h2>
        <p>
          Agents ask, plan, write code and write up.
          @if(page.agentProblem() != null)First <a href="/settings/agent">set up an agent</a>. Then @else To see one at work, @endif
          <a href="/ideas/new">start an idea</a>.
        </p>
      </div>
    @else
      <table class="table flowing" id="runs">
        <thead>
          <tr>
            <th scope="col">Run</th>
            <th scope="col">State</th>
            <th scope="col" class="num">Cost</th>
            <th scope="col" class="num">Started</th>
          </tr>
        </thead>
        <tbody>
          @for(var row : page.rows().items())
            !{var run = row.run();}
            <tr id="run-${run.id().toString()}">
              <th scope="row">
                <a href="/agent/${run.id().toString()}">${Formats.words(run.role().code())}</a>
                <small>${row.scope().text()}</small>
              </th>
              <td>@template.part.state(State.of(run.status()))</td>
              <td class="num">${Formats.spent(run)}</td>
              <td class="num">@template.part.time(run.createdAt())</td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
    @template.part.pager(page.rows())
  </div>
`)
