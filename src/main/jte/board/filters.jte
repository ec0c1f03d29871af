@import dev.sagan.board.Whose
@import dev.sagan.web.board.BoardPage
@param BoardPage page
!{var filter = page.filter();}
<form class="filters push" id="filters" action="/pipeline">
  @if(page.projects().size() > 1 || filter.projectId() != null)
    <select class="btn" id="filter-project" name="project" aria-label="Project">
      <option value="">All projects</option>
      @for(var project : page.projects())
        <option value="${project.id().toString()}" selected="${project.id().equals(filter.projectId())}">${project.title()}</option>
      @endfor
    </select>
  @endif
  @if(!page.tags().isEmpty())
    <select class="btn" id="filter-tag" name="tag" aria-label="Tag">
      <option value="">All tags</option>
      @for(var tag : page.tags())<option value="${tag}" selected="${tag.equals(filter.tag())}">${tag}</option>@endfor
    </select>
  @endif
  @if(filter.turn() != null)<input type="hidden" name="turn" value="${filter.turn().code()}">@endif
  <button class="btn unscripted">Filter</button>
  <nav class="switch" aria-label="Turn">
    <a href="${page.hrefOfTurn(null)}" aria-current="${filter.turn() == null ? "page" : null}">All</a>
    <a href="${page.hrefOfTurn(Whose.OWNER)}" aria-current="${filter.turn() == Whose.OWNER ? "page" : null}">Your turn</a>
    <a href="${page.hrefOfTurn(Whose.SAGAN)}" aria-current="${filter.turn() == Whose.SAGAN ? "page" : null}">Sagan's</a>
  </nav>
</form>
