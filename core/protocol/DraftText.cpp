#include "core/protocol/DraftText.h"

#include "core/base/Paths.h"

using namespace Qt::StringLiterals;

namespace systole {

namespace {

QString firstNames(const QStringList &paths, qsizetype count, const QString &root)
{
    QStringList names;
    for (const QString &path : paths.mid(0, count))
        names.append(displayPath(path, root));
    return names.join(u", ") + (paths.size() > count ? u", …"_s : QString());
}

} // namespace

QString DraftText::ignored(const DraftFacts &facts, const QString &root)
{
    return facts.ignoredFiles == 0
        ? QString()
        : tr("Ignored files that commands made or changed are not applied: %L1 (%2).")
              .arg(facts.ignoredFiles)
              .arg(ignoredNames(facts, root));
}

QString DraftText::ignoredNames(const DraftFacts &facts, const QString &root)
{
    return firstNames(facts.ignoredPaths, 6, root);
}

QString DraftText::unreviewable(const DraftFacts &facts, const QString &root)
{
    return facts.unreviewable.isEmpty()
        ? QString()
        : tr("Changes to files that are over 32 MiB, unreadable or not named in "
             "UTF-8 cannot be applied: %1. Delete them "
             "yourself, or copy them from %2.")
              .arg(firstNames(facts.unreviewable, 20, root), facts.filesFolder);
}

} // namespace systole
