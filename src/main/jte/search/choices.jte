@import dev.sagan.web.page.Icon
@import dev.sagan.web.search.Choices
@import dev.sagan.web.search.Looks
@param Choices page
@for(var command : page.commands())
  <a href="${command.href()}">
    @template.part.icon(command.icon())<span>${command.label()}</span>@template.search.keys(command.note())
  </a>
@endfor
@for(var hit : page.found().hits())
  <a class="found" href="${hit.href()}">
    @template.part.icon(Looks.icon(hit.found()))
    <span>
      <span>@if(!hit.found().marker().isEmpty())<span class="id">${hit.found().marker()}</span> @endif@template.search.marked(hit.title())</span>
      @if(hit.snippet().text().hasMatch())<span class="muted">${hit.snippet().label()}: @template.search.marked(hit.snippet().text())</span>@endif
    </span>
    <small>${hit.found().kind().label()}</small>
  </a>
@endfor
@if(!page.found().hits().isEmpty())
  <a href="${page.pageHref()}">@template.part.icon(Icon.SEARCH)<span>All results, with filters</span></a>
@endif
@if(page.problem() != null)
  <p data-notice>${page.problem()}</p>
@elseif(page.found().indexing())
  <p data-notice>Some records are not indexed yet.</p>
@endif
