@import dev.sagan.journal.Days
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.task.TaskPage
@import dev.sagan.web.task.TasksPage
@param Frame frame
@param TasksPage page
@template.layout.app(frame = frame, title = "Tasks", area = Area.TASKS, live = page.tasks().live(), content = @`
  <header class="topbar">
    <h1>Tasks</h1>
    <a class="btn push" href="/agent/ask">Ask an agent</a>
    <a class="btn" href="/tasks/new">@template.part.icon(Icon.PLUS)New task</a>
  </header>
  <div class="page">
    @if(page.tasks().items().isEmpty())
      <div class="empty" id="empty">
        <h2>No tasks yet</h2>
        <p>A task is work that is no experiment: a fix, a script, a note to yourself. An agent can plan it, and make the change on a branch.</p>
      </div>
    @else
      <table class="table flowing" id="tasks">
        <thead><tr><th scope="col">Task</th><th scope="col">State</th><th scope="col">Due</th><th scope="col" class="num">Updated</th></tr></thead>
        <tbody>
          @for(var todo : page.tasks().items())
            <tr id="task-${todo.number()}">
              <th scope="row"><span class="id">${todo.marker()}</span><a href="${todo.href()}">${todo.details().text()}</a></th>
              <td>@template.part.state(TaskPage.state(todo))</td>
              <td>
                !{var due = todo.details().due();}
                @if(page.isOverdue(todo))@template.part.state(State.notice(Icon.WARN, "Was due " + Days.brief(due)))
                @elseif(due != null)${Days.brief(due)}@endif
              </td>
              <td class="num">@template.part.time(todo.updatedAt())</td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
    @template.part.pager(page.tasks())
  </div>
`)
