@import dev.sagan.web.page.GuestFrame
@import dev.sagan.web.search.SearchPage
@param GuestFrame frame
@param SearchPage page
@param String refusal = null
@template.layout.guest(frame = frame, title = "Search", content = @`
  <h1>Search what is shared with you</h1>
  <form action="/search" role="search">@template.search.box(page.form().q())</form>
  @template.search.hits(page, refusal)
`)
