@import dev.sagan.web.project.ProjectHomePage
@import gg.jte.Content
@import java.util.List
@param String id
@param List<Content> rows
<ul class="rows compact">@for(var row : ProjectHomePage.first(rows))${row}@endfor</ul>
@if(rows.size() > ProjectHomePage.MOST_SHOWN)
  <details class="fold more-rows" id="more-${id}">
    <summary>${rows.size() - ProjectHomePage.MOST_SHOWN} more</summary>
    <ul class="rows compact">@for(var row : ProjectHomePage.rest(rows))${row}@endfor</ul>
  </details>
@endif
