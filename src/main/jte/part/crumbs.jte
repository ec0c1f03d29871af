@param String parent
@param String href
@param String current
<nav class="crumbs" aria-label="Breadcrumb">
  <a href="${href}">${parent}</a><span aria-hidden="true">/</span><span aria-current="page">${current}</span>
</nav>
