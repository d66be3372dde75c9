// The public interface of the store family. Other people's code is written against these names and
// signatures.
#include "jlm/llvm/ir/operators/Store.hpp"

#include "rvsdg/Graph.hpp"
#include "tests/unit/support/Errors.hpp"

namespace jlm::llvm {
namespace {

using Store = StoreNonVolatileOperation;
using SharedType = std::shared_ptr<const rvsdg::Type>;
using SharedTypes = std::vector<SharedType>;

static_assert(std::derived_from<rvsdg::SimpleOperation, rvsdg::Operation>);
static_assert(std::derived_from<StoreOperation, rvsdg::SimpleOperation>);
static_assert(std::derived_from<StoreNonVolatileOperation, StoreOperation>);
static_assert(std::derived_from<StoreVolatileOperation, StoreOperation>);
static_assert(std::same_as<Outputs, std::vector<rvsdg::Output *>>);

static_assert(requires(const Store &store, const rvsdg::Node &node, const rvsdg::SimpleNode &simple,
                       const rvsdg::Output &output) {
  { store.copy() } -> std::same_as<std::unique_ptr<rvsdg::Operation>>;
  { store.debug_string() } -> std::same_as<std::string>;
  { store.argument(0) } -> std::same_as<const SharedType &>;
  { store.result(0) } -> std::same_as<const SharedType &>;
  { store.GetAlignment() } -> std::same_as<size_t>;
  { store.GetStoredType() } -> std::same_as<const rvsdg::Type &>;
  { store.NumMemoryStates() } -> std::same_as<size_t>;
  { StoreOperation::AddressInput(node) } -> std::same_as<rvsdg::Input &>;
  { StoreOperation::StoredValueInput(node) } -> std::same_as<rvsdg::Input &>;
  { StoreOperation::MemoryStateOutputs(simple) } -> std::same_as<rvsdg::Node::OutputIteratorRange>;
  { StoreOperation::MapMemoryStateOutputToInput(output) } -> std::same_as<rvsdg::Input &>;
});

/// A store from outside the project, built on the protected constructor.
class CustomStore final : public StoreOperation {
public:
  CustomStore(const SharedTypes &operands, const SharedTypes &results)
      : StoreOperation(operands, results, results.size(), 16) {}

  bool operator==(const Operation &other) const override { return Is<CustomStore>(other); }
  std::string debug_string() const override { return "custom store"; }
  std::unique_ptr<Operation> copy() const override { return std::make_unique<CustomStore>(*this); }
};

class Stores : public testing::Test {
protected:
  const SharedType i32 = IntegerType::Create(32);
  const SharedType pointer = PointerType::Create();
  const SharedType memory = MemoryStateType::Create();

  rvsdg::Graph graph;
  Region &root = graph.root();
  Output &address = graph.AddImport(pointer, "address");
  Output &value = graph.AddImport(i32, "value");
  Output &io = graph.AddImport(IOStateType::Create(), "io");
  Output &first = graph.AddImport(memory, "first");
  Output &second = graph.AddImport(memory, "second");
};

TEST_F(Stores, TakeAnAddressAValueAndStatesAndGiveTheStates) {
  const Store store(i32, 2, 8);
  ASSERT_EQ(store.narguments(), 4U);
  ASSERT_EQ(store.nresults(), 2U);
  EXPECT_EQ(store.argument(0), pointer);
  EXPECT_EQ(store.argument(1), i32);
  EXPECT_EQ(store.argument(3), memory);
  EXPECT_EQ(store.result(1), memory);
  EXPECT_EQ(&store.GetStoredType(), i32.get());
  EXPECT_EQ(store.NumMemoryStates(), 2U);
  EXPECT_EQ(store.GetAlignment(), 8U);
  EXPECT_EQ(store.debug_string(), "store align 8");
}

TEST_F(Stores, AreEqualWhenTypeStatesAlignmentAndAddressSpaceAre) {
  const Store store(i32, 2, 4);
  const rvsdg::Operation &operation = store;
  EXPECT_TRUE(operation == Store(std::make_shared<IntegerType>(32), 2, 4, 0));
  EXPECT_FALSE(operation != Store(i32, 2, 4));
  EXPECT_TRUE(operation != Store(pointer, 2, 4));
  EXPECT_TRUE(operation != Store(i32, 1, 4));
  EXPECT_TRUE(operation != Store(i32, 2, 8));
  EXPECT_TRUE(operation != Store(i32, 2, 4, 1));
  EXPECT_TRUE(operation != StoreVolatileOperation(i32, 2, 4));
}

TEST_F(Stores, CopyToAnEqualOperation) {
  const Store store(i32, 2, 4, 3);
  EXPECT_TRUE(*store.copy() == store);
  EXPECT_TRUE(Is<StoreVolatileOperation>(*StoreVolatileOperation(i32, 1, 4).copy()));
}

TEST_F(Stores, ComeOutTheSameFromAllFourFactories) {
  const Outputs operands{&address, &value, &first, &second};
  const auto owned = [&] { return std::make_unique<Store>(i32, 2, 4); };
  const Outputs fromValues = Store::Create(&address, &value, {&first, &second}, 4);
  const Outputs fromOperation = Store::Create(root, owned(), operands);
  EXPECT_EQ(fromValues, fromValues.at(0)->node()->Results());
  EXPECT_EQ(fromOperation, fromOperation.at(0)->node()->Results());
  const SimpleNode &third = Store::CreateNode(address, value, {&first, &second}, 4);
  const SimpleNode &fourth = Store::CreateNode(root, owned(), operands);

  for (const Node *node : std::initializer_list<const Node *>{
           fromValues[0]->node(), fromOperation[0]->node(), &third, &fourth}) {
    EXPECT_TRUE(node->operation() == Store(i32, 2, 4));
    EXPECT_EQ(node->Operands(), operands);
  }
  EXPECT_EQ(std::ranges::distance(root.nodes()), 4);
}

TEST_F(Stores, AreNotNormalizedByTheirFactories) {
  const Outputs states = Store::Create(&address, &value, {&first, &first}, 4);
  ASSERT_EQ(states.size(), 2U);
  EXPECT_EQ(Store::CreateNode(address, value, states, 4).Operands(),
            (Outputs{&address, &value, states[0], states[1]}));
}

TEST_F(Stores, MayHaveNoStates) {
  const SimpleNode &node = Store::CreateNode(address, value, {}, 4);
  EXPECT_TRUE(Store::MemoryStateOutputs(node).empty());
  EXPECT_TRUE(Store::Create(&address, &value, {}, 4).empty());
}

TEST_F(Stores, TakeTheAddressSpaceOfTheirAddress) {
  Output &far = graph.AddImport(PointerType::Create(3), "far");
  EXPECT_TRUE(Store::CreateNode(far, value, {&first}, 4).operation() == Store(i32, 1, 4, 3));
}

TEST_F(Stores, NameTheirPorts) {
  const SimpleNode &node = Store::CreateNode(address, value, {&first, &second}, 4);
  EXPECT_EQ(&Store::AddressInput(node).origin(), &address);
  EXPECT_EQ(&Store::StoredValueInput(node).origin(), &value);
  Outputs continued;
  for (const Output &state : Store::MemoryStateOutputs(node))
    continued.push_back(&Store::MapMemoryStateOutputToInput(state).origin());
  EXPECT_EQ(continued, (Outputs{&first, &second}));
}

TEST_F(Stores, ThatAreVolatileAlsoPassTheIOState) {
  using Volatile = StoreVolatileOperation;
  const SimpleNode &node = Volatile::CreateNode(address, value, io, {&first, &second}, 4);
  EXPECT_EQ(As<StoreOperation>(&node)->NumMemoryStates(), 2U);
  EXPECT_EQ(&Volatile::StoredValueInput(node).origin(), &value);
  EXPECT_EQ(&Volatile::IOStateInput(node).origin(), &io);
  EXPECT_EQ(&Volatile::IOStateOutput(node).type(), &io.type());
  const auto states = Volatile::MemoryStateOutputs(node);
  ASSERT_EQ(states.size(), 2U);
  EXPECT_EQ(&Volatile::MapMemoryStateOutputToInput(states[0]).origin(), &first);
  EXPECT_ERROR(Volatile::MapMemoryStateOutputToInput(Volatile::IOStateOutput(node)),
               "expected a memory state result");
}

TEST_F(Stores, CanBeSubclassed) {
  const CustomStore custom({pointer, i32, memory}, {memory});
  const SimpleNode &node = SimpleNode::Create(root, custom, {&address, &value, &first});
  EXPECT_EQ(As<StoreOperation>(&node)->GetAlignment(), 16U);
  EXPECT_EQ(&StoreOperation::MapMemoryStateOutputToInput(node.output(0)).origin(), &first);
}

TEST_F(Stores, RefuseToMapAStateThatIsNotTheirs) {
  EXPECT_ERROR(Store::MapMemoryStateOutputToInput(first), "expected a memory state result");
}

TEST_F(Stores, RefuseToStoreAState) {
  EXPECT_ERROR(Store(memory, 1, 4), "expected a value type, but got the state type mem");
  EXPECT_ERROR(Store::Create(&address, &io, {&first}, 4), "but got the state type io");
  EXPECT_ERROR(StoreVolatileOperation(memory, 1, 4), "but got the state type mem");
}

TEST_F(Stores, RefuseAnAlignmentThatIsNoPowerOfTwo) {
  EXPECT_ERROR(Store(i32, 1, 0), "a power of two, but got 0");
  EXPECT_ERROR(Store(i32, 1, 12), "a power of two, but got 12");
}

TEST_F(Stores, RefuseOperandsOfTheWrongTypeOrCount) {
  const auto owned = [&] { return std::make_unique<Store>(i32, 1, 4); };
  EXPECT_ERROR(Store::Create(&value, &value, {&first}, 4), "of type ptr, but got i32");
  EXPECT_ERROR(Store::CreateNode(address, value, {&io}, 4), "to have type mem, but got io");
  EXPECT_ERROR(Store::Create(root, owned(), {&address, &address, &first}),
               "expected operand 1 to have type i32, but got ptr");
  EXPECT_ERROR(Store::CreateNode(root, owned(), {&address, &value}),
               "expected 3 operands, but got 2");
  EXPECT_TRUE(root.empty());
  EXPECT_FALSE(address.HasUsers());
}

TEST_F(Stores, RefuseNullPointers) {
  EXPECT_ERROR(Store::Create(nullptr, &value, {&first}, 4), "but got a null pointer");
  EXPECT_ERROR(Store::Create(&address, &value, {nullptr}, 4), "but got a null pointer");
  EXPECT_ERROR(Store::Create(root, nullptr, {&address, &value}), "but got a null pointer");
}

TEST_F(Stores, RefuseAnOperandFromAnotherRegion) {
  rvsdg::Graph other;
  Output &foreign = other.AddImport(memory, "foreign");
  EXPECT_ERROR(Store::Create(&address, &value, {&first, &foreign}, 4),
               "expected operand 3 from the node's own region, but got one from another");
  EXPECT_ERROR(Store::Create(other.root(), std::make_unique<Store>(i32, 0, 4), {&address, &value}),
               "expected operand 0 from the node's own region");
}

} // namespace
} // namespace jlm::llvm
