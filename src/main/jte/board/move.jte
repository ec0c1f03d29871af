@import dev.sagan.board.Columns
@import dev.sagan.platform.Texts
@import dev.sagan.web.board.MoveCardPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param MoveCardPage page
@param String refusal = null
!{var card = page.card(); var label = card.label(); var pending = page.pending();}
@template.layout.app(frame = frame, title = "Move " + label.name(), area = Area.PIPELINE, content = @`
  <header class="topbar">@template.part.crumbs("Pipeline", "/pipeline", "Move")</header>
  <form class="page narrow form" id="move-card" method="post" action="${MoveCardPage.href(card)}" data-about="${label.href()}">
    <header><h1>${label.text()}</h1></header>
    @template.part.refusal(refusal)
    @if(card.detail() != null && refusal == null && pending == null)<p class="muted">${Texts.cut(card.detail(), 400)}</p>@endif
    @template.part.csrf(frame)
    <input type="hidden" name="from" value="${card.column().code()}">
    @if(pending != null)
      <p><b>Move it to ${Columns.title(pending.to())}?</b> ${pending.warning()}</p>
      <input type="hidden" name="to" value="${pending.to().code()}">
      @if(pending.below() != null)<input type="hidden" name="below" value="${pending.below().toString()}">@endif
      <div class="buttons">
        <button class="btn solid" name="confirmed" value="true">${pending.label()}</button>
        <a class="btn quiet" href="/pipeline">Go back</a>
      </div>
    @else
      <div class="choices">
        @for(var step : page.steps().entrySet())
          <button name="to" value="${step.getKey().code()}">${Columns.title(step.getKey())}<small>${step.getValue().label()}</small></button>
        @endfor
        @if(!Columns.isClosed(card.column()))
          <button name="to" value="${card.column().code()}">Top of ${Columns.title(card.column())}<small>Only change the order</small></button>
        @elseif(page.steps().isEmpty() && refusal == null)
          <p class="muted">It has no further moves.</p>
        @endif
      </div>
    @endif
  </form>
`)
