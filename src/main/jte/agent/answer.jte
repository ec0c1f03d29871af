@import dev.sagan.todos.RequestedRun
@import dev.sagan.web.page.Prose
@import dev.sagan.web.page.State
@param RequestedRun asked
!{var text = asked.plan() != null ? asked.plan() : asked.report();}
<section class="panel form" id="answer-${asked.run().id().toString()}">
  <p class="lines"><b>${asked.request()}</b></p>
  @if(text == null)
    <p>@template.part.state(State.of(asked.run().status()))</p>
  @else
    <div class="prose">${Prose.linked(text)}</div>
    <small>An agent's words. Sagan has not verified them.</small>
  @endif
</section>
