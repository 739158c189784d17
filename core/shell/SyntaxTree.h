#pragma once

#include "core/platform/ProcessSpec.h"
#include "core/shell/ShellWord.h"

#include <QJsonArray>
#include <QJsonValue>

namespace systole {

/// What `shfmt --to-json` makes of a command line, with the means to read its nodes.
class SyntaxTree
{
public:
    /// Blocks, and runs nothing but `shfmt`. Nothing if that refuses the line, or may read it unlike bash.
    static std::optional<SyntaxTree> parse(const QString &line, const ProcessSpec &shfmt);
    static QStringList shfmtArguments();

    const QJsonArray &statements() const { return m_statements; }

    static QString typeOf(const QJsonValue &node) { return node[u"Type"].toString(); }
    // In bytes.
    static int startOf(const QJsonValue &node) { return node[u"Pos"][u"Offset"].toInt(); }
    static int endOf(const QJsonValue &node) { return node[u"End"][u"Offset"].toInt(); }

    QString source(int start, int end) const { return QString::fromUtf8(m_source.mid(start, end - start)); }

    /// From the source, because the tree's numbers for operators change between versions of shfmt. More
    /// characters may follow it.
    QByteArray operatorOf(const QJsonValue &node) const
    {
        return m_source.mid(node[u"OpPos"][u"Offset"].toInt(), 3);
    }

    ShellWord word(const QJsonValue &node) const;

    /// The outermost statements anywhere below `node`, in the order in which they stand.
    QList<QJsonValue> statementsIn(const QJsonValue &node) const;

private:
    std::optional<QString> patternOf(const QJsonValue &node, bool quoted, bool mayGuess) const;
    std::optional<QString> guessAt(const QJsonValue &part) const;
    std::optional<QString> hereDocumentIn(const QJsonValue &substitution) const;

    QByteArray m_source;
    QJsonArray m_statements;
};

} // namespace systole
