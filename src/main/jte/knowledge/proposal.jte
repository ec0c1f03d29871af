@import dev.sagan.knowledge.LinkType
@import dev.sagan.web.knowledge.InsightPage
@import dev.sagan.web.page.Frame
@param Frame frame
@param InsightPage page
!{var insight = page.insight();}
<form class="panel ${page.waits() ? "turn" : ""}" id="insight-${insight.id().toString()}" method="post" action="${insight.href()}">
  @template.part.csrf(frame)
  <div class="ends">
    @template.knowledge.end(page.from())
    @if(page.waits())
      <select class="field" name="type" aria-label="How the first stands to the second">
        @for(var type : LinkType.values())<option value="${type.name()}" selected="${type == insight.type()}">${type.forward()}</option>@endfor
      </select>
    @else
      <p>${insight.type().forward()}</p>
    @endif
    @template.knowledge.end(page.to())
  </div>
  <p class="lines">${insight.why()}</p>
  <div class="buttons">
    @if(page.waits())
      <button class="btn primary" name="accept" value="true">Link them</button>
      <button class="btn" name="accept" value="false">Dismiss</button>
    @else
      @template.part.state(page.state())
    @endif
    <small class="push">
      @if(insight.agentRunId() == null)Found by shared words@else<a href="/agent/${insight.agentRunId().toString()}">Proposed by an agent</a>@endif
      · @template.part.time(insight.createdAt())
    </small>
  </div>
</form>
