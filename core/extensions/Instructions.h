#pragma once

#include "core/base/GlobPattern.h"
#include "core/extensions/Document.h"
#include "core/permissions/Policy.h"

#include <QCoreApplication>
#include <QSet>

namespace systole {

/// The text of one instruction file.
struct Instruction {
    QString path;
    QString text;
    bool isUsers = false; ///< True for the user's own instructions, which apply to all projects.
    QString scope; ///< The folder or patterns that the text applies to. Empty if it always applies.
};

/// Collects the instructions from AGENTS.md, CLAUDE.md, rule files and their imports. Each file and each text
/// is included only once.
class Instructions
{
    Q_DECLARE_TR_FUNCTIONS(Instructions)

public:
    /// The settings that decide whether a symlink or an import may be followed.
    struct Access {
        Policy policy;
        bool readsAreWatched = false; ///< True if a hook watches reads. Then only Markdown files are loaded.
    };

    /// Reads the instructions that always apply, and the rules that apply once the model works on a matching
    /// path.
    static Instructions load(const Locations &locations, const Access &access);

    /// Returns the instructions that always apply, the most general first.
    const QList<Instruction> &unconditional() const { return m_unconditional; }
    /// Returns the instructions that loadForPath() has added, in the order in which they were added.
    const QList<Instruction> &pathScoped() const { return m_pathScoped; }

    /// Returns the rules that do not apply until the model works on a matching path.
    QList<Instruction> waiting() const;
    /// Returns the files that were found and could not be used.
    const SetUpItems &omissions() const { return m_omissions; }
    /// Adds the instructions that apply to `path`, which the model has read or changed. Reads files.
    void loadForPath(const QString &path, const Access &access);

    QStringList takeWarnings() { return std::exchange(m_warnings, {}); }

private:
    struct Source {
        const Access &access;
        QString folder; ///< The project folder that the file belongs to. Empty for the user's own files.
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
    /// Returns the reason why `path` may not be read, or an empty string if reading is allowed.
    static QString whyNotRead(const QString &path, const Source &source);
    void warn(const QString &path, const QString &cause);

    QString m_root;
    QList<Instruction> m_unconditional;
    QList<Instruction> m_pathScoped;
    QList<WaitingRule> m_waiting;
    QSet<QString> m_seenPaths;
    qint64 m_standingLength = 0;
    QStringList m_warnings;
    SetUpItems m_omissions;
};

} // namespace systole
