#pragma once

#include "ui/widgets/SpanDelegate.h"

#include "core/protocol/Event.h"
#include "core/protocol/Request.h"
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

/// The changes that wait for review, or those that edits and commands have made in this turn or session.
class ChangesPanel : public QWidget
{
    Q_OBJECT

public:
    ChangesPanel(const QString &root, Highlighter &highlighter, QWidget *parent = nullptr);

    void apply(const Event &event);
    /// If there is anything in it to act on.
    void focus();

    const ChangeSet &shown() const;
    bool isObserved(const QString &path) const;

signals:
    void reviewRequested();
    void revertRequested(const systole::request::RevertHunk &wanted);
    /// `line` counts from 1.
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
    std::optional<ChangeSet> m_asked; ///< It is pending in the place of the draft.
    ChangeSet m_drafted;
    ChangeHistoryUpdated m_history;
    Scope m_writtenScope = Scope::Session; ///< To return to after a review.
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
