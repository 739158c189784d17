#include "ui/review/ChangeText.h"

#include <QCoreApplication>
#include <QLocale>

namespace systole {
namespace {

class ChangeText
{
    Q_DECLARE_TR_FUNCTIONS(ChangeText)

public:
    static QString of(const FileChange &change)
    {
        const FileState &before = change.before();
        const FileState &after = change.after();
        if (!after.exists())
            return tr("%1 deleted").arg(kindOf(before));
        if (!before.exists())
            return tr("%1 created").arg(kindOf(after));
        if (before.kind != after.kind)
            return tr("%1 → %2").arg(kindOf(before), kindOf(after));

        QStringList facts;
        if (before.bytes != after.bytes && countLines(change.hunks()) == LineCounts())
            facts.append(tr("binary, %1 → %2").arg(sizeOf(before), sizeOf(after)));
        if (before.mode && after.mode && before.mode != after.mode)
            facts.append(
                tr("mode %1 → %2").arg(QString::number(*before.mode, 8), QString::number(*after.mode, 8)));
        return facts.join(u", ");
    }

private:
    static QString kindOf(const FileState &state)
    {
        return state.kind == FileState::Kind::Folder ? tr("folder")
            : state.kind == FileState::Kind::Link    ? tr("link")
                                                     : tr("file");
    }

    static QString sizeOf(const FileState &state)
    {
        return QLocale().formattedDataSize(state.bytes.size(), 0);
    }
};

} // namespace

QString describeChange(const FileChange &change)
{
    return ChangeText::of(change);
}

Runs lineCountRuns(const FileChange &change)
{
    const LineCounts counts = countLines(change.hunks());
    return counts == LineCounts() ? Runs() : countRuns(counts);
}

} // namespace systole
