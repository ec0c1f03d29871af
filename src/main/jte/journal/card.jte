@import dev.sagan.web.journal.UpdateCard
@import dev.sagan.web.page.GuestFrame
@import dev.sagan.web.page.Prose
@param GuestFrame frame
@param UpdateCard card
@param boolean whole
<li class="panel" id="update-${card.update().entity().id().toString()}">
  <p class="meta">
    <span>${card.view().label()}</span>
    @if(card.state().isPresent())@template.part.state(card.state().get())@endif
    @if(card.update().confidence() != null)<span>${card.update().confidence()} confidence</span>@endif
  </p>
  <h3><a href="${card.view().href()}${frame.owner() ? "?preview=true" : ""}">${card.title()}</a></h3>
  @if(whole && !card.isResult())
    @for(var part : card.view().parts())<div class="prose">${Prose.of(part.markdown())}</div>@endfor
  @else
    <p>${card.excerpt()}</p>
  @endif
</li>
