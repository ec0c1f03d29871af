@import dev.sagan.web.page.Icon
<a class="btn push" href="/plans/new">Run a plan</a>
<a class="btn" href="/ideas/new">@template.part.icon(Icon.PLUS)New idea</a>
