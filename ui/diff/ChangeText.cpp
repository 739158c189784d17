#include "ui/diff/ChangeText.h"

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
            return tr("%1 deleted").arg(kindOf(change, Side::Before));
        // The mode is shown if it has bits other than read and write, such as the execute bit.
        if (!before.exists() && after.kind == FileState::Kind::File && (after.mode.value_or(0) & ~0666))
            return tr("%1 created, mode %2")
                .arg(kindOf(change, Side::After), QString::number(*after.mode, 8));
        if (!before.exists())
            return tr("%1 created").arg(kindOf(change, Side::After));
        if (before.kind != after.kind)
            return tr("%1 → %2").arg(kindOf(change, Side::Before), kindOf(change, Side::After));

        QStringList facts;
        if (before.bytes != after.bytes && change.base()->content() == change.proposed().content())
            facts.append(change.proposedLines().isEmpty()
                             ? tr("binary, %1 → %2").arg(sizeOf(before), sizeOf(after))
                             : tr("another encoding or byte order mark"));
        if (before.mode && after.mode && before.mode != after.mode)
            facts.append(
                tr("mode %1 → %2").arg(QString::number(*before.mode, 8), QString::number(*after.mode, 8)));
        return facts.join(u", ");
    }

private:
    static QString kindOf(const FileChange &change, Side side)
    {
        const FileState &state = side == Side::Before ? change.before() : change.after();
        return state.kind == FileState::Kind::Folder ? tr("folder")
            : state.kind == FileState::Kind::Link    ? tr("link")
            : state.bytes.isEmpty()                  ? tr("empty file")
            : change.linesOn(side).isEmpty()         ? tr("binary file")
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

bool isWholeFileChange(const FileChange &change)
{
    return change.before().kind != change.after().kind
        || (change.hunks().size() == 1 && change.hunks().first() == Hunk()
            && !describeChange(change).isEmpty());
}

TextSpans lineCountSpans(const FileChange &change)
{
    const LineCounts counts = countLines(change.hunks());
    return counts == LineCounts() ? TextSpans() : countSpans(counts);
}

TextSpans pathSpans(const QString &path)
{
    const qsizetype name = path.lastIndexOf(u'/') + 1;
    return {{.text = path.first(name), .font = codeFont(), .token = &Theme::faint, .elision = Qt::ElideLeft},
            {path.sliced(name), codeFont(), &Theme::text, 0}};
}

TextSpans fileSpans(const QString &path)
{
    const qsizetype name = path.lastIndexOf(u'/') + 1;
    return {{path.sliced(name), uiFont(13, QFont::Medium)}, TextSpan::hint(path.first(name))};
}

} // namespace systole
