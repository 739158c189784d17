#include "core/git/GitSetup.h"

#include "core/base/Paths.h"
#include "core/git/GitRepository.h"
#include "core/platform/RealPath.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

bool hasHooks(const QString &gitFolder)
{
    return std::ranges::any_of(QDir(gitFolder + u"/hooks"_s).entryList(QDir::Files | QDir::System),
                               [](const QString &name) { return !name.endsWith(u".sample"); });
}

bool isEmptyFolder(const QString &path)
{
    const QDir folder(path);
    return folder.exists() && folder.isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

GitSetup setupOf(const GitRepository &repository)
{
    static const QRegularExpression runs(
        uR"(\A(core\.fsmonitor|diff\.external|diff\..*\.(command|textconv)|filter\..*|gpg\..*program)\z)"_s);
    static const QRegularExpression usual(
        uR"(\A(core\.(repositoryformatversion|filemode|bare|logallrefupdates|worktree|ignorecase|symlinks)|user\..*)"
        R"(|core\.sparsecheckout(cone)?|index\.sparse|extensions\.(objectformat|refstorage|worktreeconfig))"
        R"(|lfs\.repositoryformatversion|remote\..*\.(url|fetch|tagopt|promisor|partialclonefilter))"
        R"(|branch\..*\.(remote|merge)|submodule\.(.*\.)?(url|active)|advice\..*)\z)"_s);

    GitSetup setup{repository.workingTree(),
                   {repository.gitFolder(), repository.commonFolder()},
                   repository.includedFiles()};
    // If git cannot read .gitmodules, as during a merge, git does not act on the file either.
    std::ranges::copy_if(repository.submoduleFolders().value_or(QStringList()),
                         std::back_inserter(setup.executedPaths), isEmptyFolder);
    setup.hasDefaultConfig = !hasHooks(repository.commonFolder())
        && std::ranges::all_of(setup.gitFolders, [](const QString &path) {
               return realPath(path).split(u'/').contains(u".git");
           });
    for (const auto &[key, value, file, isLocal] : repository.settings()) {
        if (key == u"core.hookspath" && !value.isEmpty())
            setup.executedPaths.append(QDir::cleanPath(
                QDir(setup.workingTree).filePath(withTildeExpanded(value, QDir::homePath()))));
        setup.usesLfs |= key.startsWith(u"filter.lfs.");
        setup.configuresPrograms |= isLocal && runs.match(key).hasMatch();
        setup.hasDefaultConfig &= !isLocal || usual.match(key).hasMatch();
    }
    return setup;
}

} // namespace

GitSetup GitSetup::of(const QString &folder)
{
    const auto repository = GitRepository::find(folder);
    if (repository)
        return setupOf(*repository);
    // A .git that is not yet a repository could be completed later, with its hooks already in place.
    if (repository.error().kind == ErrorKind::NotFound)
        return {.hasDefaultConfig = !QFileInfo::exists(folder + u"/.git"_s)};
    return {.executedPaths = {folder},
            .configuresPrograms = true,
            .hasDefaultConfig = false,
            .problem = repository.error().message};
}

} // namespace systole
