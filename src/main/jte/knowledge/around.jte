@import dev.sagan.web.knowledge.GraphPage
@import dev.sagan.web.knowledge.KnowledgeWords
@param GraphPage page
!{var centre = page.centre(); var label = "The records around " + centre.label().text();}
<header class="graph-head">
  <div>
    <h1>Around ${KnowledgeWords.kindAndMarker(centre.label())}</h1>
    <p class="meta">Read along a line, from one box to the next. A dashed box is a record that is shown twice.</p>
  </div>
  <nav class="switch" aria-label="Depth">
    <a href="${page.href(1)}" aria-current="${page.depth() == 1 ? "true" : null}">One step</a>
    <a href="${page.href(2)}" aria-current="${page.depth() == 2 ? "true" : null}">Two steps</a>
  </nav>
</header>
<div class="graph" id="graph">
  @template.knowledge.drawing(page.wide(), "columns", label)
  @template.knowledge.drawing(page.narrow(), "indented-rows", label)
</div>
@if(centre.around().isEmpty())
  <p class="muted" id="empty">Nothing is linked to it yet.</p>
@else
  <details class="fold" id="outline"><summary>As a list, with whole titles</summary>@template.knowledge.outline(centre)</details>
@endif
