#pragma once

#include "core/loop/Event.h"
#include "ui/theme/RunDelegate.h"

#include <QWidget>

class QListWidget;
class QStackedLayout;

namespace systole {

class Button;
class DiffView;
class Highlighter;
class RunLabel;

/// The changes that wait for review or, if none do, those that this session's edits and commands have made.
class ChangesPanel : public QWidget
{
    Q_OBJECT

public:
    ChangesPanel(const QString &root, Highlighter &highlighter, QWidget *parent = nullptr);

    void apply(const Event &event);

    const ChangeSet &shown() const { return m_pending.isEmpty() ? m_applied : m_pending; }
    bool isObserved(const QString &path) const { return m_pending.isEmpty() && m_observed.contains(path); }

signals:
    void reviewRequested();

private:
    RunDelegate::Content describe(const QModelIndex &index) const;
    void foldInNext();
    void refresh(const QString &pathToShow);

    QString m_root;
    ChangeSet m_pending;
    ChangeSet m_applied;
    QList<ChangeSet> m_unfolded; ///< Applied, and not yet joined with m_applied; the first is being joined.
    QSet<QString> m_observed;
    RunLabel *m_title;
    Button *m_review;
    QListWidget *m_files;
    DiffView *m_diff;
    QStackedLayout *m_pages;
};

} // namespace systole
