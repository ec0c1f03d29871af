@import dev.sagan.board.CardKind
@import dev.sagan.platform.Amounts
@import dev.sagan.platform.Texts
@import dev.sagan.web.board.CardView
@import dev.sagan.web.board.MoveCardPage
@import dev.sagan.web.page.Icon
@param CardView view
!{var card = view.card(); var vitals = view.vitals(); var state = view.state(); var end = vitals.end();}
<li class="card ${state.tone().code()}" id="${view.id()}" data-record="${card.id().toString()}" data-destinations="${view.destinationCodes()}">
  <span class="id">${view.caption()}@if(state.isYourTurn())<span class="sr"> Your turn</span>@endif</span>
  <h3><a id="${view.id()}-title" href="${card.label().href()}">${view.title()}</a></h3>
  <a class="move" id="${view.id()}-move" href="${MoveCardPage.href(card)}" data-sheet title="Move (m)"
     aria-label="Move ${card.label().name()}">@template.part.icon(Icon.MORE)</a>
  @if(card.kind() != CardKind.IDEA)@template.part.state(state)@endif
  @if(vitals.progressPct() != null)<progress max="100" value="${vitals.progressPct()}" aria-label="Progress of its running jobs"></progress>@endif
  <div>
    @if(card.detail() != null)<small class="detail">${Texts.cut(card.detail(), 160)}</small>@endif
    @for(var agent : vitals.agents())<small>${agent}</small>@endfor
    @for(var machine : vitals.machines())<small>${machine}</small>@endfor
    @if(vitals.queuedJobs() > 0)<small>${Texts.count(vitals.queuedJobs(), "job")} queued</small>@endif
    <small class="foot">
      <span>@if(end == null)@template.part.time(card.since())@else${end.isDeadline() ? "≤ " : ""}@template.part.time(end.at(), "left")@endif</span>
      @if(vitals.spentUsd().signum() > 0)<span class="num" title="Spent so far">${Amounts.dollars(vitals.spentUsd())}</span>@endif
    </small>
  </div>
</li>
