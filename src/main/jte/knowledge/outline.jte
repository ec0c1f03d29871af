@import dev.sagan.web.knowledge.GraphNode
@import dev.sagan.web.knowledge.GraphPage
@import dev.sagan.web.knowledge.KnowledgeWords
@param GraphNode node
<ul class="outline">
  @for(var next : node.around())
    <li>
      <span class="muted">${next.relation()}</span>
      <a href="${next.label().href()}">${KnowledgeWords.kindAndMarker(next.label())}: ${KnowledgeWords.title(next.label())}</a>
      <a class="muted" href="${GraphPage.href(next.label().entity())}">Its graph<span class="sr">: ${next.label().text()}</span></a>
      @if(!next.around().isEmpty())@template.knowledge.outline(next)@endif
    </li>
  @endfor
  @if(node.leftOut() > 0)<li class="muted">and ${node.leftOut()} more</li>@endif
</ul>
