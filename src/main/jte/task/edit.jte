@import dev.sagan.experiments.Details
@import dev.sagan.todos.TodoDetails
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.task.EditTaskPage
@param Frame frame
@param EditTaskPage page
@param String refusal = null
!{var todo = page.todo();}
@template.layout.app(frame = frame, title = "Edit " + todo.marker(), area = Area.TASKS, content = @`
  <header class="topbar">@template.part.crumbs(todo.marker(), todo.href(), "Edit")</header>
  <form class="page narrow form" method="post" action="${todo.href()}/edit">
    <header><h1>Edit ${todo.marker()}</h1><p class="meta">An agent that is already at work keeps the old text.</p></header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Title", name = "title", value = page.form().title(), required = true)
    @template.part.textArea(label = "Details", name = "body", value = page.form().body(), rows = 9)
    <div class="pair">
      <div class="control">
        <label for="field-priority">Priority</label>
        <select class="field" id="field-priority" name="priority">
          @for(var priority : Details.Priority.values())
            <option value="${priority.name()}" selected="${priority == page.form().priority()}">${Formats.words(priority.code())}</option>
          @endfor
        </select>
      </div>
      <div class="control">
        <label for="field-intent">Kind of work</label>
        <select class="field" id="field-intent" name="intent">
          <option value="">Not said</option>
          @for(var intent : TodoDetails.Intent.values())
            <option value="${intent.name()}" selected="${intent == page.form().intent()}">${Formats.words(intent.code())}</option>
          @endfor
        </select>
      </div>
      @template.part.input(label = "Due", name = "due", type = "date", value = page.form().due() == null ? "" : page.form().due().toString())
    </div>
    <div class="buttons"><button class="btn solid">Save</button><a class="btn quiet" href="${todo.href()}">Go back</a></div>
  </form>
`)
