@import dev.sagan.conversations.Chat
@import dev.sagan.todos.Phase
@import dev.sagan.web.page.Prose
@import dev.sagan.web.page.State
@import dev.sagan.web.task.TaskPage
@param Chat.Exchange exchange
@param boolean showsTask
!{var run = exchange.run(); var task = exchange.task();}
<li id="exchange-${exchange.id().toString()}">
  <p class="sent lines">${exchange.body()}</p>
  <div class="byline">
    <b>${exchange.agent()}</b>
    @if(exchange.reply() == null)@template.part.state(State.of(run.status()))@endif
    <a href="/agent/${run.id().toString()}">Transcript</a>
  </div>
  @if(exchange.reply() != null)
    <div class="prose">${Prose.linked(exchange.reply())}</div>
  @elseif(!run.status().isWorking() && run.lastError() != null)
    <p class="muted lines">${run.lastError()}</p>
  @endif
  @if(showsTask)
    <div class="panel row ${task.phase() == Phase.DELIVERED ? "turn" : ""}">
      <p>@template.part.state(TaskPage.state(task))<small><code>${task.branchName()}</code></small></p>
      <a class="btn" href="${task.href()}">${task.phase() == Phase.DELIVERED ? "Read the diff" : "Open " + task.marker()}</a>
    </div>
  @endif
</li>
