#pragma once

#include "core/protocol/Event.h"
#include "core/protocol/Request.h"
#include "ui/widgets/SpanDelegate.h"

#include <QWidget>

class QBoxLayout;
class QListWidget;
class QStackedLayout;

namespace systole {

class Button;
class DiffView;
class Highlighter;
class SpanLabel;
class SegmentSwitch;
class TextLabel;

/// Shows either the changes that await review, or the changes that edits and commands have made in this turn
/// or session.
class ChangesPanel : public QWidget
{
    Q_OBJECT

public:
    ChangesPanel(const QString &root, Highlighter &highlighter, QWidget *parent = nullptr);

    void apply(const Event &event);
    /// Focuses the file list or, if that is hidden, the scope switch. Does nothing if both are hidden.
    void focus();

    /// Returns the changes of the selected scope: those pending, this turn's or the session's.
    const ChangeSet &shown() const;
    /// Returns true if the file changed while a command ran, and so may be the user's work. It is always
    /// false while pending changes are shown.
    bool isObserved(const QString &path) const;

signals:
    void reviewRequested();
    void revertRequested(const systole::request::RevertHunk &wanted);
    /// Asks for the file to be opened in the user's editor. `line` is 1-based.
    void openRequested(const QString &path, int line);

private:
    enum class Scope { Pending, Turn, Session };

    void addScopeBar(QBoxLayout *layout);
    QAction *addLineAction(QBoxLayout *bar, const QString &name, const QString &icon, const QString &text,
                           const QKeySequence &key);
    Scope scope() const;
    SpanDelegate::Content describe(const QModelIndex &index) const;
    void showHistory(const ChangeHistoryUpdated &history);
    void refreshPending();
    void refresh(const QString &pathToShow = {});
    void showFile(int file);
    void openCurrentLine();

    QString m_root;
    ChangeSet m_pending;
    /// The changes of the open review request. The Pending scope shows them instead of the draft.
    std::optional<ChangeSet> m_requestedChanges;
    ChangeSet m_draftChanges;
    ChangeHistoryUpdated m_history;
    Scope m_writtenScope = Scope::Session; ///< The scope to return to once no changes are pending.
    std::optional<FileChange> m_shownFile;
    SpanLabel *m_title;
    Button *m_review;
    SegmentSwitch *m_scopes;
    Button *m_pendingScope = nullptr;
    QListWidget *m_files;
    DiffView *m_diff;
    TextLabel *m_empty;
    QStackedLayout *m_pages;
    QAction *m_revert = nullptr;
    QAction *m_open = nullptr;
};

} // namespace systole
