@import dev.sagan.web.page.Icon
<button class="btn quiet push" data-closes aria-label="Close">@template.part.icon(Icon.CLOSE)</button>
