@import dev.sagan.ideation.IdeaCard
@import dev.sagan.web.ideation.SessionPage
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Prose
@import dev.sagan.web.page.State
@param Frame frame
@param SessionPage.Row row
!{var card = row.card(); var dismissed = card.state() == IdeaCard.State.ARCHIVED;}
<li class="panel" id="idea-${card.id().toString()}">
  <div>
    <h3><a href="${card.href()}">${card.text().title()}</a></h3>
    <small>${SessionPage.origin(card)}</small>
  </div>
  @if(!card.text().bodyMd().isEmpty())<div class="prose">${Prose.linked(card.text().bodyMd())}</div>@endif
  @if(row.filedAs() != null)
    <p>@template.part.state(State.plain(Icon.OK, "Filed as")) <a href="${row.filedAs().href()}">${row.filedAs().marker()}</a></p>
  @else
    <form class="buttons" method="post" action="${card.href()}/archived">
      @template.part.csrf(frame)
      @if(!dismissed)<a class="btn" href="${card.href()}">Promote…</a>@endif
      <button class="btn quiet" name="archived" value="${dismissed ? "false" : "true"}">${dismissed ? "Restore" : "Dismiss"}</button>
    </form>
  @endif
</li>
