@import dev.kvbench.report.ProfileLinks
@param ProfileLinks profiles
<section id="profiles">
  <h2>Profiles</h2>
  <p>${profiles.legend()}</p>
  <div class="scroll" tabindex="0"><table>
  <thead><tr><th scope="col">Store</th><th scope="col">Flame graphs</th><th scope="col">Data</th></tr></thead>
  <tbody>
  @for(ProfileLinks.Row row : profiles.rows())
    <tr><th scope="row">${row.store()}</th><td>@for(ProfileLinks.Link link : row.links())<a href="${link.path()}">${link.text()}</a>&ensp;<wbr>@endfor</td><td>${row.data()}</td></tr>
  @endfor
  </tbody>
  </table></div>
</section>
