@import dev.sagan.web.knowledge.InsightPage
@import dev.sagan.web.knowledge.KnowledgeWords
@param InsightPage.End end
<div class="end">
  <small>${KnowledgeWords.kindAndMarker(end.label())} · ${end.project()}</small>
  <h3><a href="${end.label().href()}">${KnowledgeWords.title(end.label())}</a></h3>
  @if(!end.claim().isEmpty())<p class="muted">${end.claim()}</p>@endif
</div>
