#pragma once

#include "core/base/GlobPattern.h"
#include "core/extensions/Document.h"
#include "core/permissions/Policy.h"

#include <QCoreApplication>
#include <QSet>

namespace systole {

struct Instruction {
    QString path;
    QString text;
    bool isUsers = false; ///< For all of their projects.
    QString scope; ///< The folder or the patterns that it holds for; empty if it always holds.
};

/// AGENTS.md, CLAUDE.md, rules, and what they import. Each file counts once, and so does each text.
class Instructions
{
    Q_DECLARE_TR_FUNCTIONS(Instructions)

public:
    /// What decides whether a link or an import may be followed.
    struct Access {
        Policy policy;
        bool readsAreWatched = false; ///< By a hook, which no file but Markdown gets past.
    };

    /// Reads those that always hold, and the rules that wait for a path.
    static Instructions load(const Locations &locations, const Access &access);

    /// The most general first.
    const QList<Instruction> &standing() const { return m_standing; }
    /// Those that have come to hold since, in that order.
    const QList<Instruction> &later() const { return m_later; }

    /// The model has read or changed this file. Reads files.
    void noteWorkOn(const QString &path, const Access &access);

    QStringList takeWarnings() { return std::exchange(m_warnings, {}); }

private:
    struct Source {
        const Access &access;
        QString folder; ///< Whose file it is. Empty for the user's own.
        QString scope;
    };

    struct WaitingRule {
        QString path;
        QString text;
        QString folder;
        QStringList patterns;
        QList<GlobPattern> globs;
    };

    void addFolder(const QString &folder, const Source &source);
    void addRules(const QString &rulesFolder, const Source &source);
    void addFile(const QString &path, const Source &source, int hops = 0);
    void addText(const QString &path, const QString &markdown, const Source &source, int hops);
    std::optional<Document> read(const QString &path, const Source &source,
                                 Result<Document> (*reader)(const QString &));
    /// Empty if it may be.
    static QString whyNotRead(const QString &path, const Source &source);
    void warn(const QString &path, const QString &cause);

    QString m_root;
    QList<Instruction> m_standing;
    QList<Instruction> m_later;
    QList<WaitingRule> m_waiting;
    QSet<QString> m_seenPaths;
    qint64 m_standingLength = 0;
    QStringList m_warnings;
};

} // namespace systole
