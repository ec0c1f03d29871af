@import dev.sagan.web.page.Frame
@param Frame frame
@param String path
@param String label
<form class="inline" method="post" action="/agent/${path}">@template.part.csrf(frame)<button class="btn">${label}</button></form>
